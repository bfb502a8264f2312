// Two versions of a passage between git's merge markers.
import type { Span } from "../platform/text";
import { lineEnd, nextLine } from "./lines";
import { spanAt, textOf } from "./spans";

/** The whole lines of one version, without the last line break. Empty where that version has no such passage. */
export interface ConflictSide extends Span {
  /** What its marker says, such as `HEAD`. */
  readonly label: string;
}

/** From the first marker to the end of the last. */
export interface Conflict extends Span {
  readonly mine: ConflictSide;
  readonly theirs: ConflictSide;
}

export const MINE_LABEL = "mine";
export const THEIRS_LABEL = "theirs";

const MARKER_SIZE = 7;
const MARKER = /^(?:(?:<{7,}|>{7,}|\|{7,})(?= |$)|={7,}$)/gm;

interface Marker extends Span {
  readonly sign: string;
  readonly label: string;
}

/** As in git, the markers are longer than any line inside that looks like one. */
export function writeConflict(mine: string, theirs: string): string {
  const size = markersIn(`${mine}\n${theirs}`).reduce((most, { sign }) => Math.max(most, sign.length + 1), MARKER_SIZE);
  return [`${"<".repeat(size)} ${MINE_LABEL}`, mine, "=".repeat(size), theirs, `${">".repeat(size)} ${THEIRS_LABEL}`]
    .filter(Boolean)
    .join("\n");
}

/** The outermost conflicts, and the opening and closing markers that belong to none. Both are in order. */
export function findConflicts(text: string): { conflicts: Conflict[]; strays: Span[] } {
  const conflicts: Conflict[] = [];
  const strays: Marker[] = [];
  const markers = text.includes("<<<<<<<") || text.includes(">>>>>>>") ? markersIn(text) : [];
  const openBySize = new Map<number, { opener: Marker; base?: Marker; divider?: Marker }>();
  for (const marker of markers) {
    const { sign } = marker;
    const open = openBySize.get(sign.length);
    if (sign.startsWith("<")) {
      if (open) strays.push(open.opener);
      openBySize.set(sign.length, { opener: marker });
    } else if (sign.startsWith(">")) {
      openBySize.delete(sign.length);
      if (!open?.divider) {
        strays.push(...(open ? [open.opener] : []), marker);
        continue;
      }
      const { opener, divider, base = divider } = open;
      while ((conflicts.at(-1)?.end ?? 0) > opener.start) conflicts.pop();
      conflicts.push({
        start: opener.start,
        end: marker.end,
        mine: { ...linesBetween(text, opener, base), label: opener.label },
        theirs: { ...linesBetween(text, divider, marker), label: marker.label },
      });
    } else if (open && !open.divider) open[sign.startsWith("=") ? "divider" : "base"] ??= marker;
  }
  const unclosed = [...openBySize.values()].map(({ opener }) => opener);
  return {
    conflicts,
    // A longer run with no partner is decoration.
    strays: [...strays, ...unclosed]
      .filter(({ sign, start }) => sign.length === MARKER_SIZE && !spanAt(conflicts, start))
      .map(({ start, end }) => ({ start, end }))
      .sort((a, b) => a.start - b.start),
  };
}

function markersIn(text: string): Marker[] {
  return [...text.matchAll(MARKER)].map(({ 0: sign, index: start }) => {
    const end = lineEnd(text, start);
    return { start, end, sign, label: text.slice(start + sign.length, end).trim() };
  });
}

function linesBetween(text: string, above: Span, below: Span): Span {
  const start = nextLine(text, above.end);
  return { start, end: start + textOf(text, { start, end: below.start }).replace(/\r?\n$/, "").length };
}
