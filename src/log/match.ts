import { groupBy } from "../platform/collections";
import { oneLine } from "../platform/text";
import { agreeAroundSecrets } from "../secrets/marker";
import { isGatedType } from "./log-file";
import type { RecordedItem } from "./stored-log";

/** One way to tell that a logged item and a newly read one are the same. */
interface Likeness {
  /** Only items of one group are compared. Undefined for an item that this likeness says nothing about. */
  readonly group: (item: RecordedItem) => string | undefined;
  readonly holds: (known: RecordedItem, fresh: RecordedItem) => boolean;
}

const HOUR_MS = 3_600_000;
/** Keeps matching linear when thousands of items share one time. */
const MOST_CANDIDATES = 50;

const timeOf = (item: RecordedItem): number => Date.parse(item.ts);
const foldedText = (item: RecordedItem): string => oneLine(item.parts[0]?.text ?? "").toLowerCase();
const isAgents = ({ type }: RecordedItem): boolean => type === "assistant_text" || type === "diagram";

function isSameText(known: RecordedItem, fresh: RecordedItem): boolean {
  return known.type === fresh.type && known.parts[0]?.text === fresh.parts[0]?.text;
}

/** One text holds the other, as when a newer reader strips a wrapper or adds an image marker. */
function overlap(known: RecordedItem, fresh: RecordedItem): boolean {
  if (known.parts[0]?.text === fresh.parts[0]?.text) return true;
  const [before, now] = [known.damaged ? known.anchor : foldedText(known), foldedText(fresh)];
  return before !== "" && now !== "" && (before.includes(now) || now.includes(before));
}

/** A newer reader has found the template in the logged text, and gives the command with what was typed. */
function isFolded(known: RecordedItem, fresh: RecordedItem): boolean {
  const typed = /^\/\S+(.*)/.exec(foldedText(fresh))?.[1]?.split(" ") ?? foldedText(fresh).split(" ");
  const before = foldedText(known);
  return /^(?:Command|Direction, as a command)/.test(fresh.label) && typed.every((word) => before.includes(word));
}

function differsInRedaction(known: RecordedItem, fresh: RecordedItem): boolean {
  return agreeAroundSecrets(known.parts[0]?.text ?? "", fresh.parts[0]?.text ?? "");
}

/** Surest first. Different words of the user are not paired, since the older ones would then be lost. */
const LIKENESSES: readonly Likeness[] = [
  { group: (item) => item.key, holds: isSameText },
  // A row with no id of its own is keyed by its place, which shifts when the transcript is cut.
  { group: (item) => `${item.type} ${timeOf(item)} ${item.anchor}`, holds: isSameText },
  {
    group: (item) => item.key,
    holds: (known, fresh) =>
      known.ts === fresh.ts &&
      isAgents(known) === isAgents(fresh) &&
      (!(isGatedType(known.type) || isGatedType(fresh.type)) || known.anchor === fresh.anchor || overlap(known, fresh)),
  },
  { group: (item) => item.key, holds: (known, fresh) => known.ts === fresh.ts && isFolded(known, fresh) },
  // Another release may hide more of a text, or less.
  { group: (item) => `${item.type} ${timeOf(item)}`, holds: differsInRedaction },
  { group: (item) => `${item.type} ${timeOf(item)} ${item.anchor.trim()}`, holds: () => true },
  { group: (item) => `${item.type} ${timeOf(item)}`, holds: overlap },
  // Another reader may tell diagrams from messages, or commands from directions, in another way.
  { group: (item) => `${isAgents(item)} ${timeOf(item)} ${item.anchor.trim()}`, holds: () => true },
  // The Python skill words the same record differently, and logs some events as directions. Its LOG is archived whole.
  {
    group: (item) => `${timeOf(item)}`,
    holds: (known, fresh) =>
      known.foreign === true &&
      (known.type === fresh.type || (known.type === "user_directive" && fresh.type === "event")),
  },
  // It also dates some items by the call and not by its result, or less exactly, or not at all.
  {
    group: (item) => `${item.type} ${item.anchor.trim()}`,
    holds: (known, fresh) => known.foreign === true && (Math.abs(timeOf(known) - timeOf(fresh)) || 0) < HOUR_MS,
  },
];

/** For each fresh item, the known one that it is, if any. No known item is used twice. */
export function matchItems(
  known: readonly RecordedItem[],
  fresh: readonly RecordedItem[],
): (RecordedItem | undefined)[] {
  const matches = fresh.map((): RecordedItem | undefined => undefined);
  const unmatched = new Set(known);
  for (const { group, holds } of LIKENESSES) {
    if (unmatched.size === 0) break;
    const groups = groupBy(unmatched, group);
    for (const [index, item] of fresh.entries()) {
      const candidates = matches[index] ? undefined : groups.get(group(item));
      const at = candidates?.slice(0, MOST_CANDIDATES).findIndex((candidate) => holds(candidate, item)) ?? -1;
      const [match] = at < 0 ? [] : (candidates?.splice(at, 1) ?? []);
      if (!match) continue;
      matches[index] = match;
      unmatched.delete(match);
    }
  }
  return matches;
}
