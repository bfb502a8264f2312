import { ID_PREFIXES, type ItemType } from "./item";
import { matchItems } from "./match";
import type { RecordedItem } from "./stored-log";

/** Brings a LOG up to date with a transcript: known items keep their ids, none is dropped, new ones get the next number. */
export function recordItems(known: readonly RecordedItem[], read: readonly RecordedItem[]): RecordedItem[] {
  const matches = matchItems(known, read);
  const nextId = idSource(known.map(({ id }) => id));
  const current = read.map((item, index) => {
    const match = matches[index];
    // An id's letter stands for its type, so the type stays too.
    return match ? { ...item, id: match.id, type: match.type } : { ...item, id: nextId(item.type) };
  });
  const matched = new Set(matches);
  return interleave(
    current,
    known.filter((item) => !matched.has(item)),
  );
}

/** Joins two records of one session. The ids of `first` win; an item that only `second` has keeps its id if that is free. */
export function joinRecords(first: readonly RecordedItem[], second: readonly RecordedItem[]): readonly RecordedItem[] {
  if (first.length === 0 || second.length === 0) return first.length === 0 ? second : first;
  const matches = matchItems(first, second);
  const twins = new Map(second.map((item, index) => [matches[index], item]));
  const mended = first.map((item) => {
    const twin = twins.get(item);
    const isBetter = twin && !twin.damaged && (item.damaged === true || item.key === undefined);
    return isBetter ? { ...twin, id: item.id, type: item.type } : item;
  });
  const taken = new Set(first.map((item) => item.id));
  const added = second.filter((_, index) => !matches[index]);
  const nextId = idSource([...taken, ...added.map(({ id }) => id)]);
  return interleave(
    mended,
    added.map((item) => (taken.has(item.id) ? { ...item, id: nextId(item.type) } : item)),
  );
}

/** Gives out the numbers after the highest that are taken. */
export function idSource(taken: readonly string[]): (type: ItemType) => string {
  const highest = new Map<string, number>();
  for (const id of taken) {
    const prefix = id.charAt(0);
    highest.set(prefix, Math.max(highest.get(prefix) ?? 0, Number(id.slice(1))));
  }
  return (type) => {
    const prefix = ID_PREFIXES[type];
    const number = (highest.get(prefix) ?? 0) + 1;
    highest.set(prefix, number);
    return `${prefix}${number}`;
  };
}

/** Puts `others` among `items` by time, and keeps the order of each list. */
function interleave(items: RecordedItem[], others: readonly RecordedItem[]): RecordedItem[] {
  if (others.length === 0) return items;
  const merged: RecordedItem[] = [];
  let next = 0;
  for (const item of items) {
    for (let other = others[next]; other && other.ts <= item.ts; other = others[++next]) merged.push(other);
    merged.push(item);
  }
  return merged.concat(others.slice(next));
}
