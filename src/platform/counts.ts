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
