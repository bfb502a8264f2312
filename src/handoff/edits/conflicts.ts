import { type Conflict, findConflicts, MINE_LABEL } from "../../markdown/conflicts";
import { spanAt, textOf } from "../../markdown/spans";
import { cached } from "../../platform/collections";
import type { Span, TextEdit } from "../../platform/text";
import type { Handoff } from "../handoff";
import { finishEdits, removeBlocks, replaceSpan } from "./splice";

export type Resolution = "mine" | "theirs" | "both";

const LIST_ITEM = /^(?:[-*+]|\d{1,9}[.)]) /;

/** What a merge left to decide. Git's markers inside one code fence are an example that someone quotes. */
export const conflictsOf = cached(({ text, markdown }: Handoff): ReturnType<typeof findConflicts> => {
  const isQuoted = ({ start, end }: Span): boolean => {
    const block = spanAt(markdown.blocks, start);
    return block?.kind === "fence" && end <= block.end;
  };
  const { conflicts, strays } = findConflicts(text);
  return {
    conflicts: conflicts.filter((conflict) => conflict.mine.label === MINE_LABEL || !isQuoted(conflict)),
    strays: strays.filter((stray) => !isQuoted(stray)),
  };
});

/** With one side empty, keeping both is the same as keeping the other. */
export function resolutionsOf({ mine, theirs }: Conflict): Resolution[] {
  return [mine, theirs].every(({ start, end }) => start < end) ? ["mine", "theirs", "both"] : ["mine", "theirs"];
}

/** Replaces a conflict with one of its sides, or with one after the other. */
export function resolveConflict({ text }: Handoff, conflict: Conflict, resolution: Resolution): TextEdit[] {
  const sides = (resolution === "both" ? [conflict.mine, conflict.theirs] : [conflict[resolution]])
    .map((side) => textOf(text, side))
    .filter(Boolean);
  if (sides.length === 0) return removeMarked(text, conflict);
  const gap = sides.every((side) => LIST_ITEM.test(side)) ? "\n" : "\n\n";
  return finishEdits(text, [replaceSpan(conflict, sides.join(gap))]);
}

export function removeMarked(text: string, lines: Span): TextEdit[] {
  return finishEdits(text, removeBlocks(text, [lines]));
}
