import { stemmer } from "stemmer";
import { foldLetters } from "../../markdown/words";

const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+/gu;
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]/u;
const CASE_CHANGE = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
/** Longer words are hashes and encoded data, whose start is enough to find them. */
const LONGEST_TERM = 40;

const termOf = (word: string): string => stemmer(foldLetters(word).slice(0, LONGEST_TERM));

/** Scripts without spaces are indexed by each pair of characters. */
function pairsOf(run: string): string[] {
  const characters = Array.from(run.normalize("NFKC"));
  return characters.map((character, index) => character + (characters[index + 1] ?? ""));
}

/** What a text can be found by: the stems of its words and of the parts of its identifiers, without accents. */
export function termsOf(text: string): string[] {
  return (text.match(WORD) ?? []).flatMap((word) => {
    if (UNSPACED.test(word)) return pairsOf(word);
    const parts = word.split(CASE_CHANGE);
    return (parts.length > 1 ? [word, ...parts] : parts).map(termOf);
  });
}

export interface QueryTerm {
  readonly term: string;
  /** Longer terms that start with it match too. */
  readonly isPrefix: boolean;
}

/** An identifier is looked up by its parts, so that `roundPrice` finds `round_price`. */
export function queryTermsOf(query: string): QueryTerm[] {
  const terms = (query.match(WORD) ?? []).flatMap((word): QueryTerm[] => {
    if (!UNSPACED.test(word))
      return word
        .split(CASE_CHANGE)
        .map(termOf)
        .map((term) => ({ term, isPrefix: term.length >= 4 }));
    const pairs = pairsOf(word);
    return (pairs.length > 1 ? pairs.slice(0, -1) : pairs).map((term) => ({ term, isPrefix: true }));
  });
  return [...new Map(terms.map((one) => [one.term, one])).values()];
}
