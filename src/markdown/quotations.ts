import type { Span } from "../platform/text";
import { outermost, spanAt } from "./spans";

/** Someone else's words: a block quote, or text in quotation marks, the marks included. */
export interface Quotation extends Span {
  readonly kind: "marks" | "block";
}

const MARKS = /["'“”„‘’«»「」『』＂]/g;
const OPENERS_OF: Readonly<Record<string, string>> = {
  '"': '"“',
  "”": '“„"',
  "“": "„",
  "'": "'",
  "’": "‘",
  "»": "«",
  "」": "「",
  "』": "『",
  "＂": "＂",
};
const SPACED_LETTER = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\p{N}]/u;

/** The outermost pairs of quotation marks in one block's text. Marks in `code` and marks with no partner are text. */
export function findQuotations(text: string, offset: number, code: readonly Span[]): Quotation[] {
  if (text.search(MARKS) < 0) return [];
  const pairs: Quotation[] = [];
  const open = new Map<string, number[]>();
  for (let match = MARKS.exec(text); match; match = MARKS.exec(text)) {
    const { 0: mark, index } = match;
    if (spanAt(code, offset + index)) continue;
    const before = text[index - 1] ?? " ";
    const after = text[index + 1] ?? " ";
    const start = canClose(mark, before, after) ? takeOpener(open, OPENERS_OF[mark] ?? "") : undefined;
    if (start !== undefined) pairs.push({ kind: "marks", start: offset + start, end: offset + index + 1 });
    else if (canOpen(mark, before, after)) {
      const starts = open.get(mark) ?? [];
      starts.push(index);
      open.set(mark, starts);
    }
  }
  return pairs.length > 1 ? outermost(pairs) : pairs;
}

function takeOpener(open: ReadonlyMap<string, number[]>, openers: string): number | undefined {
  for (const opener of openers) {
    const start = open.get(opener)?.pop();
    if (start !== undefined) return start;
  }
  return undefined;
}

/** Tells an opening mark from an apostrophe or an inch sign. */
function canOpen(mark: string, before: string, after: string): boolean {
  if (mark === "'") return /[\s(:*_]/.test(before) && /\S/.test(after);
  if (mark === '"') return !SPACED_LETTER.test(before) && before !== "=";
  return !"”’»」』".includes(mark);
}

function canClose(mark: string, before: string, after: string): boolean {
  if (mark === "'" || mark === "’") return /\S/.test(before) && !SPACED_LETTER.test(after);
  return mark !== '"' || !(/[\s(]/.test(before) && /[\p{L}\p{N}]/u.test(after));
}
