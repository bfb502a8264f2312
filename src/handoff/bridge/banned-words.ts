import type { Span } from "../../platform/text";

/** Matches in any case. A word in Latin letters does not match inside a longer one. */
export function findBannedWords(text: string, words: readonly string[]): { word: string; span: Span }[] {
  return words.flatMap((word) => {
    const spellings = [word.normalize("NFC"), word.normalize("NFD")].map((form) =>
      form.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"),
    );
    const before = /^\w/.test(word) ? String.raw`(?<![\p{sc=Latin}\d])` : "";
    const after = /\w$/.test(word) ? String.raw`(?![\p{sc=Latin}\d])` : "";
    const matches = text.matchAll(new RegExp(`${before}(?:${spellings.join("|")})${after}`, "giu"));
    return Array.from(matches, ({ index, 0: found }) => ({ word, span: { start: index, end: index + found.length } }));
  });
}
