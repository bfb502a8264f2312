/** How often each name occurs. */
export function tally(names: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** The sum of the counts of each name. */
export function total(counts: readonly (readonly [string, number])[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const [name, count] of counts) totals.set(name, (totals.get(name) ?? 0) + count);
  return totals;
}

/** The names that have the highest count: one, or several in a tie. */
export function leaders(counts: Iterable<readonly [string, number]>): string[] {
  const entries = [...counts];
  const highest = entries.reduce((most, [, count]) => Math.max(most, count), 0);
  return entries.filter(([, count]) => count === highest).map(([name]) => name);
}

/** Reads each thing once, for as long as the result is held. */
export function remember<T, Key = string>(read: (key: Key) => T): (key: Key) => T {
  const known = new Map<Key, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, read(key));
    return known.get(key) as T;
  };
}

/** Computes once per object, for what several rules derive from the same handoff or LOG. */
export function cached<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}

/** As `Map.groupBy`, which Node 20 lacks. Items whose key is undefined are in no group. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const members = groups.get(key);
    if (members) members.push(item);
    else if (key !== undefined) groups.set(key, [item]);
  }
  return groups;
}

/** As `Promise.all` over a map, with at most `size` calls running at once. */
export async function mapInBatches<T, Result>(
  items: readonly T[],
  size: number,
  map: (item: T) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += size)
    results.push(...(await Promise.all(items.slice(start, start + size).map(map))));
  return results;
}
