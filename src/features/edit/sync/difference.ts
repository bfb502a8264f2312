import { ChangeSet } from "@codemirror/state";
import { diffArrays } from "diff";
import { lineStart, nextLine } from "../../../markdown/lines";
import { narrowEdit, type TextEdit } from "../../../platform/text";

/** Lines first, then the words of the lines that differ. Past the limit, a stretch is replaced whole. */
const PASSES = [
  { boundary: /(?<=\n)/, maxEditLength: 1000 },
  { boundary: /(?<![a-z0-9])|(?![a-z0-9])/iu, maxEditLength: 60 },
] as const;

/** Small changes that turn one LF text into another, so that cursors and other changes in between keep their place. */
export function changesBetween(before: string, after: string): ChangeSet {
  const narrow = (edit: TextEdit): TextEdit => narrowEdit(before, edit);
  const changed = narrow({ start: 0, end: before.length, text: after });
  // Lines are compared whole, or one that only got new neighbours would not be recognised.
  const [start, end] = [lineStart(before, changed.start), nextLine(before, changed.end)];
  const lines = { start, end, text: after.slice(start, after.length - (before.length - end)) };
  const edits = PASSES.reduce(
    (coarse, pass) => coarse.flatMap((edit) => refine(before, edit, pass)).map(narrow),
    [lines],
  );
  return toChangeSet(edits, before.length);
}

export function toChangeSet(edits: readonly TextEdit[], length: number): ChangeSet {
  const sorted = edits.toSorted((a, b) => a.start - b.start);
  return ChangeSet.of(
    sorted.map(({ start, end, text }) => ({ from: start, to: end, insert: text })),
    length,
  );
}

export function toEdits(changes: ChangeSet): TextEdit[] {
  const edits: TextEdit[] = [];
  changes.iterChanges((start, end, _from, _to, text) => edits.push({ start, end, text: text.toString() }));
  return edits;
}

function refine(before: string, edit: TextEdit, { boundary, maxEditLength }: (typeof PASSES)[number]): TextEdit[] {
  if (edit.start === edit.end || !edit.text) return [edit];
  const parts = diffArrays(before.slice(edit.start, edit.end).split(boundary), edit.text.split(boundary), {
    maxEditLength,
  });
  if (!parts) return [edit];

  const edits: TextEdit[] = [];
  let position = edit.start;
  for (const { value, added, removed } of parts) {
    const text = value.join("");
    const end = added ? position : position + text.length;
    if (added || removed) {
      const open = edits.at(-1)?.end === position ? edits.pop() : undefined;
      edits.push({ start: open?.start ?? position, end, text: (open?.text ?? "") + (added ? text : "") });
    }
    position = end;
  }
  return edits;
}
