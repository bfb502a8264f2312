import type { ChangeDesc } from "@codemirror/state";
import type { Handoff, Step } from "../../../src/handoff/handoff";

/**
 * Gives each step the key that it had before a change: by its title, else by its place. A form then stays with its
 * step, focus and all, when the step is renamed or moved, or when an agent adds one above it.
 */
export function followSteps(
  before: { readonly handoff: Pick<Handoff, "steps">; readonly stepKeys: readonly number[] },
  steps: readonly Step[],
  changes: ChangeDesc,
): number[] {
  const free = new Set(before.handoff.steps.map((step, index) => ({ step, key: before.stepKeys[index] ?? index })));
  const claim = (matches: (old: Step) => boolean): number | undefined => {
    for (const entry of free) if (matches(entry.step) && free.delete(entry)) return entry.key;
    return undefined;
  };
  const samePlace = (step: Step, old: Step): boolean => changes.mapPos(old.span.start, 1) === step.span.start;
  let unused = before.stepKeys.reduce((highest, key) => Math.max(highest, key + 1), 0);

  const untouched = steps.map((step) => claim((old) => old.title === step.title && samePlace(step, old)));
  const moved = steps.map((step, index) => untouched[index] ?? claim((old) => old.title === step.title));
  return steps.map((step, index) => moved[index] ?? claim((old) => samePlace(step, old)) ?? unused++);
}
