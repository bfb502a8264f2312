// The LOG as a conversation: each statement, one folded line of work, and the agent's conclusion.
import { type Turn, turnsOf } from "../../../src/log/conversation/turns";
import type { LogItem } from "../../../src/log/item";
import { cached } from "../../../src/platform/collections";

/** The turn of each item, by its id. */
export const turnsByItem = cached(
  (items: readonly LogItem[]) =>
    new Map(
      turnsOf(items).flatMap((turn) =>
        [turn.statement ?? [], turn.following].flat().map(({ id }) => [id, turn] as const),
      ),
    ),
);

/** The items behind a turn's line of work. What a handoff is likely to quote stays in sight. */
export const foldedIn = cached(({ statement, following, conclusion, routine }: Turn): LogItem[] => {
  const standsOut = (item: LogItem): boolean =>
    (item === conclusion && !routine) ||
    item.compaction === true ||
    item.run?.kind === "undo" ||
    item.type === "plan" ||
    item.type === "diagram";
  return statement ? following.filter((item) => !standsOut(item)) : [];
});

/** `open` has the ids of the statements whose work is unfolded. */
export function conversationRows(items: readonly LogItem[], open: ReadonlySet<string>): LogItem[] {
  const hidden = new Set(turnsOf(items).flatMap((turn) => (open.has(turn.statement?.id ?? "") ? [] : foldedIn(turn))));
  return items.filter((item) => !hidden.has(item));
}
