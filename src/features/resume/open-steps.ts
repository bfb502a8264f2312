import type { Handoff, Step } from "../../handoff/handoff";
import { readSteps } from "../../handoff/prd/steps";
import { textOf } from "../../markdown/spans";
import { CARRIED_STATUS, carriedEntries } from "../edit/carried";

/** A step of the handoff's own, or one that waits under Carried Over. */
export interface TrackedStep extends Step {
  /** For a carried step: the day of the handoff that first had it, or else of this one. */
  readonly since?: string;
  /** An earlier save found that its files had changed. */
  readonly changedEarlier?: boolean;
}

/** The day on which a handoff says that it was saved. */
export function dayOf({ header }: Handoff): string | undefined {
  return /\d{4}-\d\d-\d\d/.exec(header.date ?? "")?.[0];
}

/** The handoff's own steps and then the carried ones, finished ones included. */
export function trackedSteps(handoff: Handoff): TrackedStep[] {
  const carried = (handoff.format === "prd" ? carriedEntries(handoff) : [])
    .filter(({ target }) => target === "next-steps")
    .flatMap(({ span }) => readSteps(handoff.markdown, span).slice(0, 1))
    .map((step): TrackedStep => {
      const status = CARRIED_STATUS.exec(textOf(handoff.text, step.span))?.[1] ?? "";
      const since = /(\d{4}-\d\d-\d\d)\s*$/.exec(status)?.[1] ?? dayOf(handoff);
      return { ...step, since, changedEarlier: /^ ?(?:changed|missing-files)/.test(status) };
    });
  return [...handoff.steps, ...carried];
}
