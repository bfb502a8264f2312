import { parseMarkdown } from "../../markdown/document";
import { textOf } from "../../markdown/spans";
import { wordsOf } from "../../markdown/words";
import type { Span } from "../../platform/text";

/** A document this short is given whole. */
const SHORT_DOCUMENT = 600;
const HEADING_WEIGHT = 4;
const COMMON_WORDS = new Set(
  "the and for see with from that this plan doc docs md action problem done when files likely open decision none para com ver que".split(
    " ",
  ),
);

/**
 * The part of a document that a step points to: the section named by `#anchor` or `:line` after the path,
 * else the one that shares most words with the step, else the whole document.
 */
export function findPassage(document: string, step: string, locator: string = ""): string {
  const line = /^(?::|#L)(\d+)/.exec(locator)?.[1];
  if (line)
    return document
      .split("\n")
      .slice(Math.max(0, Number(line) - 1))
      .join("\n");
  const sections = sectionsOf(document);
  const anchor = locator.startsWith("#") ? wordsOf(locator) : undefined;
  const named = sections.find(({ title }) => wordsOf(title) === anchor);
  if (named) return textOf(document, named.whole).trim();
  if (document.length <= SHORT_DOCUMENT && sections.length < 3) return document.trim();

  const wanted = termsOf(`${step} ${locator}`);
  const shared = (text: string): number => [...termsOf(text)].filter((term) => wanted.has(term)).length;
  const scored = sections.map(({ title, own, whole }) => ({
    whole,
    score: HEADING_WEIGHT * shared(title) + shared(textOf(document, own)),
  }));
  const [best] = scored.sort((a, b) => b.score - a.score || b.whole.start - a.whole.start);
  return (best && best.score > 0 ? textOf(document, best.whole) : document).trim();
}

interface DocumentSection {
  readonly title: string;
  /** Up to the next heading. */
  readonly own: Span;
  /** With its subsections. */
  readonly whole: Span;
}

/** In a document with no headings, each block is a section. */
function sectionsOf(text: string): DocumentSection[] {
  const { blocks } = parseMarkdown(text);
  const headings = blocks.filter(({ kind }) => kind === "heading");
  if (headings.length === 0) return blocks.map((block) => ({ title: "", own: block, whole: block }));
  // Walking backwards, this holds where the next heading of each level, or of a higher one, starts.
  const ends = new Array<number>(7).fill(text.length);
  return headings
    .toReversed()
    .map(({ start, level, content }) => {
      const section = {
        title: textOf(text, content),
        own: { start, end: ends[6] ?? start },
        whole: { start, end: ends[level] ?? start },
      };
      ends.fill(start, level);
      return section;
    })
    .reverse();
}

/** Words, a word with the number after it ("phase 2"), and pairs of characters in scripts without spaces. */
function termsOf(text: string): Set<string> {
  const words = wordsOf(text).split(" ");
  return new Set(
    words.flatMap((word, index) => {
      if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(word))
        return Array.from(word, (_, at) => word.slice(at, at + 2));
      if (/^\d+$/.test(word)) return index > 0 ? `${words[index - 1] ?? ""} ${word}` : [];
      return word.length > 2 && !COMMON_WORDS.has(word) ? word : [];
    }),
  );
}
