import { matchAt } from "./spans";

const BEYOND_ASCII = /[\u0080-\uffff]/;

/** Lower case with no accents, and with full-width and other compatibility forms as their plain ones. */
export function foldLetters(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  return text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replaceAll("ς", "σ").normalize("NFC");
}

/** Folds the text and replaces each run between words. Unicode classes are slow, and most text does not need them. */
function joinWords(text: string, gap: string): string {
  const folded = foldLetters(text);
  return BEYOND_ASCII.test(folded) ? folded.replace(/[^\p{L}\p{N}]+/gu, gap) : folded.replace(/[^a-z\d]+/g, gap);
}

/** The folded letters and digits alone, on which texts agree whatever their spacing, punctuation and markup. */
export function lettersOf(text: string): string {
  return joinWords(text, "");
}

/** Folded words with one space between them. */
export function wordsOf(text: string): string {
  return joinWords(text, " ").trim();
}

/** The words of a heading or label without its number, emoji, markup and remarks in brackets. */
export function labelKey(label: string): string {
  return wordsOf(label.slice(0, 200).replace(/[(（][^()（）]*[)）]/g, " "))
    .replace(/^(?:\d+ ?|[ivx]{1,4} |[一二三四五六七八九十]{1,3} ){1,4}/, "")
    .trim();
}

/** Scripts in which a word may end at any character. Korean has spaces, but joins its particles to the word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])`;
const WORD = new RegExp(`[${UNSPACED}]|${LETTER}+(?:['’]${LETTER}+)?`, "gu");
const ASCII_WORD = /[A-Za-z\d]+(?:'[A-Za-z\d]+)?/g;

const INSIDE_WORD = new RegExp(
  [
    `(?<=${LETTER})(?=${LETTER})`,
    // "can" is not a word of "can't", nor "10" of "10.5".
    String.raw`(?<=n)(?=['’]t\b)|(?<=n['’])(?=t\b)`,
    String.raw`(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)`,
  ].join("|"),
  "iuy",
);

/** Whether cutting the text at an offset would leave part of a word or a number. */
export function splitsWord(text: string, offset: number): boolean {
  return matchAt(INSIDE_WORD, text, offset) !== null;
}

/** The folded words, with each CJK character as one. */
export function wordList(text: string): string[] {
  return foldLetters(text).match(WORD) ?? [];
}

/** Counts words, and each CJK character as one, stopping at `enough`. */
export function countWords(text: string, enough = Infinity): number {
  let count = 0;
  const isAscii = !BEYOND_ASCII.test(text);
  WORD.lastIndex = ASCII_WORD.lastIndex = 0;
  while (count < enough && (isAscii ? ASCII_WORD.test(text) : WORD.test(text))) count++;
  return count;
}
