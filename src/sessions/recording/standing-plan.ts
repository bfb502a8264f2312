import type { PlanEntry, SessionEntry, StandingPlan } from "../session";
import { distinctByKey, type Recording } from "./recording";

/** The last plan that still stands. One that the user rejected leaves only an earlier approved one standing. */
export function standingPlan(
  entries: readonly SessionEntry[],
  recordings: readonly Recording[],
): StandingPlan | undefined {
  const plans = entries.filter((entry): entry is PlanEntry => entry.kind === "plan" && !entry.retracted);
  const last = plans.at(-1);
  const plan = last?.verdict === "rejected" ? plans.findLast(({ verdict }) => verdict === "approved") : last;
  if (!plan?.text.trim()) return undefined;

  const workBefore = recordings.map((recording) => recording.entries.find(({ key }) => key === plan.key)?.workBefore);
  // In the plan's own transcript the order decides, since times may be absent, equal or set back. Others have only times.
  const after = <Work extends "edits" | "steps">(work: Work): Recording[Work][number][] => {
    const facts = recordings.flatMap((recording, index) => {
      const list: readonly Recording[Work][number][] = recording[work];
      const before = workBefore[index];
      return before ? list.slice(before[work]) : list.filter(({ ts }) => ts > plan.ts);
    });
    return distinctByKey(facts);
  };
  return {
    plan,
    editedAfter: after("edits").map(({ path }) => path),
    commitsAfter: after("steps").filter(({ kind }) => kind === "commit").length,
  };
}
