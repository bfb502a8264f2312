import { lineEnd, lineStart } from "../../markdown/lines";
import { lineBreakOf, narrowEdit, type Span, type TextEdit } from "../../platform/text";

export function insertAt(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

export function replaceSpan({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
}

/** Makes edits ready for a host: in order, joined where they touch, with the text's line ends, and as small as can be. */
export function finishEdits(text: string, edits: readonly TextEdit[]): TextEdit[] {
  const joined: TextEdit[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = joined.at(-1);
    if (!last || edit.start > last.end) joined.push(edit);
    else
      joined[joined.length - 1] = { start: last.start, end: Math.max(last.end, edit.end), text: last.text + edit.text };
  }
  const lineBreak = lineBreakOf(text);
  return joined
    .map((edit) => narrowEdit(text, { ...edit, text: edit.text.replace(/\r?\n/g, lineBreak) }))
    .filter((edit) => edit.text !== "" || edit.end > edit.start);
}

/** The end of the last line with text before an offset. */
export function endOfTextBefore(text: string, offset: number): number {
  let end = offset;
  while (end > 0 && /\s/.test(text.charAt(end - 1))) end--;
  return Math.min(lineEnd(text, end), offset);
}

function startOfTextAfter(text: string, offset: number): number {
  let start = offset;
  while (/\s/.test(text.charAt(start))) start++;
  return start;
}

/** Removes whole blocks, and of the two gaps around each run of them keeps the one that the rest needs. */
export function removeBlocks(text: string, blocks: readonly Span[]): TextEdit[] {
  const runs: Span[] = [];
  for (const { start, end } of blocks.toSorted((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (!last || start > startOfTextAfter(text, last.end)) runs.push({ start, end });
    else runs[runs.length - 1] = { start: last.start, end: Math.max(last.end, end) };
  }
  return runs.map((run) => {
    const before = { start: endOfTextBefore(text, run.start), end: lineStart(text, run.start) };
    const next = startOfTextAfter(text, run.end);
    const after = { start: lineEnd(text, run.end), end: lineStart(text, next) };
    const breaks = ({ start, end }: Span): number => text.slice(start, end).split("\n").length;
    const keepsBefore = next < text.length && text[next] !== "#" && breaks(before) > breaks(after);
    return replaceSpan(
      keepsBefore ? { start: before.end, end: after.end } : { start: before.start, end: after.start },
      "",
    );
  });
}
