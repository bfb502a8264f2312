import { shorten } from "../../platform/text";

/** Below this, a cut item says too little to be worth its room. */
const SHORTEST_CUT = 120;

export interface Budget {
  readonly cap: number;
  measure(text: string): number;
}

export interface Fitted<Item> {
  readonly shown: readonly Item[];
  /** Those of `shown` whose text was shortened. */
  readonly cut: readonly Item[];
  readonly dropped: readonly Item[];
}

/**
 * Renders as much as fits. Every long item is cut before any item is dropped; then items go from the end.
 * `render` must say what is missing, and that notice counts against the cap too.
 */
export function fit<Item extends { readonly text: string }>(
  items: readonly Item[],
  budget: Budget,
  render: (fitted: Fitted<Item>) => string,
): string {
  const attempt = (count: number, limit: number): string => {
    const kept = items.slice(0, count);
    const shown = kept.map((item) => ({ ...item, text: shorten(item.text, limit) }));
    return render({ shown, cut: kept.filter(({ text }) => text.length > limit), dropped: items.slice(count) });
  };
  const fits = (count: number, limit: number): boolean => budget.measure(attempt(count, limit)) <= budget.cap;

  if (fits(items.length, budget.cap)) return attempt(items.length, budget.cap);
  const count = fits(items.length, SHORTEST_CUT)
    ? items.length
    : largest(0, items.length, (candidate) => fits(candidate, SHORTEST_CUT));
  const limit = largest(SHORTEST_CUT, budget.cap, (candidate) => fits(count, candidate));
  return shorten(attempt(count, limit), budget.cap);
}

/** Bisects for a number that passes while its successor does not. Returns `low` if none above it was found to pass. */
function largest(low: number, high: number, passes: (candidate: number) => boolean): number {
  if (low >= high) return low;
  const middle = Math.ceil((low + high) / 2);
  return passes(middle) ? largest(middle, high, passes) : largest(low, middle - 1, passes);
}
