import type { Handoff } from "../../handoff/handoff";
import { turnsOf } from "../../log/conversation/turns";
import type { LogItem } from "../../log/item";
import { cached } from "../../platform/collections";
import { oneLine, shorten } from "../../platform/text";
import { redact } from "../../secrets/redact";

export const itemsById = cached((items: readonly LogItem[]) => new Map(items.map((item) => [item.id, item])));

/** The statements that only thank, or ask for a chore such as a commit. */
export const routineIds = cached(
  (items: readonly LogItem[]) =>
    new Set(turnsOf(items).flatMap(({ routine, statement }) => (routine && statement ? statement.id : []))),
);

/** The items that a handoff must cite or waive. In a brief they are the picked ones. */
export function gatedItems({ format, header }: Handoff, items: readonly LogItem[]): LogItem[] {
  if (format !== "brief") return items.filter((item) => item.gate);
  const picked = new Set(header.picked);
  return items.filter((item) => picked.has(item.id));
}

/** The start of an item on one line. */
export const excerptOf = cached((item: LogItem) =>
  shorten(oneLine(item.parts.map(({ text }) => redact(text.slice(0, 400))).join(" → ")), 80),
);
