// How a text is cut up for merging, and how a part is recognised in another version of the text.
import { diffIndices } from "node-diff3";
import { entriesOf, parseBlocks } from "../../../markdown/blocks";
import { findConflicts } from "../../../markdown/conflicts";
import { lineEnd, lineStart } from "../../../markdown/lines";
import { blankOut, spanAt, textOf } from "../../../markdown/spans";
import { groupBy } from "../../../platform/collections";
import { orNothing } from "../../../platform/errors";

/** A `section` is a heading or a step with all up to the next. A `block` is a paragraph, list item, table or fence. */
export type Grain = "section" | "block";

export interface Part {
  /** Whole lines. */
  readonly text: string;
  /** The line break and the blank lines that follow. The last part has none. */
  readonly gap?: string;
  /** A field's label, or else the first line without a step's number. */
  readonly name: string;
}

export interface Parts {
  readonly parts: readonly Part[];
  /** What follows the last part. */
  readonly tail: string;
}

const OPENS_SECTION = /^(?:#{1,6} |\*\*\d)/;
const NUMBER = /^(#{1,6} |\*\*)?\d{1,4}[.)] /;
const LABEL = /^[-*+] \*\*[^*\n]{1,60}\*\*/;

/** Loses nothing: the parts, their gaps and the tail add up to the text. A conflict stays in one piece. */
export function cutUp(text: string, grain: Grain): Parts {
  if (!text.trim()) return { parts: [], tail: text };
  const { conflicts } = findConflicts(text);
  const firstLineAt = (start: number): string => {
    const conflict = spanAt(conflicts, start);
    const lead = conflict ? textOf(text, conflict.theirs) || textOf(text, conflict.mine) : undefined;
    return lead?.slice(0, lineEnd(lead, 0)) ?? text.slice(start, lineEnd(text, start));
  };
  const blocks = entriesOf(orNothing(() => parseBlocks(blankOut(text, conflicts), 0), "too-deep") ?? []);
  const cuts = [...blocks, ...conflicts]
    .map(({ start }) => lineStart(text, start))
    .sort((a, b) => a - b)
    .slice(1)
    .filter((start) => grain === "block" || OPENS_SECTION.test(firstLineAt(start)));

  let tail = "";
  const parts = [0, ...cuts].map((start, index): Part => {
    const whole = text.slice(start, cuts[index]);
    const end = lineEnd(whole, whole.trimEnd().length);
    const line = firstLineAt(start);
    tail = whole.slice(end);
    return {
      text: whole.slice(0, end),
      gap: index < cuts.length ? tail : undefined,
      name: LABEL.exec(line)?.[0] ?? line.replace(NUMBER, "$1"),
    };
  });
  return { parts, tail };
}

/** Maps each part of an edited version to the part of the base that it came from. A new part has no entry. */
export function traceParts(base: readonly Part[], edited: readonly Part[], grain: Grain): Map<Part, Part> {
  const origins = new Map<Part, Part>();
  const changes = diffIndices(base.map(textOfPart), edited.map(textOfPart)).map(({ buffer1, buffer2 }) => ({
    before: base.slice(buffer1[0], buffer1[0] + buffer1[1]),
    after: edited.slice(buffer2[0], buffer2[0] + buffer2[1]),
  }));
  const gone = new Set(changes.flatMap(({ before }) => before));
  const added = new Set(changes.flatMap(({ after }) => after));
  const link = (part: Part | undefined, origin: Part | undefined): void => {
    if (!part || !origin) return;
    origins.set(part, origin);
    added.delete(part);
    gone.delete(origin);
  };

  const untouched = base.filter((part) => !gone.has(part));
  edited.filter((part) => !added.has(part)).forEach((part, index) => link(part, untouched[index]));

  // Moved, or changed under the same name.
  const goneByName = groupBy(gone, ({ name }) => name);
  for (const [name, parts] of groupBy(added, (part) => part.name)) {
    const namesakes = goneByName.get(name);
    if (parts.length === 1 && namesakes?.length === 1) link(parts[0], namesakes[0]);
  }

  // Reworded in place.
  for (const change of changes) {
    const before = change.before.filter((part) => gone.has(part));
    const after = change.after.filter((part) => added.has(part));
    if (before.length !== after.length) continue;
    for (const [index, part] of after.entries()) {
      const origin = before[index];
      if (origin && (grain === "block" || isRetitled(origin, part))) link(part, origin);
    }
  }
  return origins;
}

function textOfPart({ text }: Part): string {
  return text;
}

/** Strict, or an edit to one step could end up in another step that took its place. */
function isRetitled(before: Part, after: Part): boolean {
  const bodyOf = ({ text }: Part): string => text.slice(lineEnd(text, 0));
  const hasWordsOf = (one: Part, other: Part): boolean =>
    other.name.split(" ").every((word) => one.name.includes(word));
  return (
    (bodyOf(before) !== "" && bodyOf(before) === bodyOf(after)) ||
    hasWordsOf(before, after) ||
    hasWordsOf(after, before)
  );
}
