import { shorten } from "../platform/text";
import { isHandoffPath } from "../project/handoff-names";
import type { Session, StandingPlan } from "../sessions/session";
import type { LastPlan, Prospective } from "./manifest";
import type { KeyedItem } from "./stored-log";

const EXCERPT_LENGTH = 1200;
const EDITS_OF_AN_EXECUTED_PLAN = 3;

/** The work that the transcript itself shows to be open. */
export function prospectiveOf(session: Session, items: readonly KeyedItem[]): Prospective {
  return {
    open_tasks: session.tasks
      .filter(({ status }) => status === "pending" || status === "in_progress")
      .map(({ id, subject, status, description }) => ({ id, subject, status, ...(description && { description }) })),
    finished_tasks: session.tasks
      .filter(({ status }) => status === "completed")
      .map(({ id, subject }) => ({ id, subject })),
    last_plan: session.standingPlan ? lastPlanOf(session.standingPlan, items) : null,
  };
}

function lastPlanOf({ plan, editedAfter, commitsAfter }: StandingPlan, items: readonly KeyedItem[]): LastPlan {
  // Writing the handoff carries out no plan.
  const executed = { edits: editedAfter.filter((path) => !isHandoffPath(path)).length, commits: commitsAfter };
  return {
    id: items.find((item) => item.key === plan.key)?.id,
    ts: plan.ts,
    text: plan.text,
    excerpt: shorten(plan.text, EXCERPT_LENGTH),
    verdict: plan.verdict === "approved" ? "approved" : "undecided",
    executed_after: executed,
    likely_executed: executed.commits > 0 || executed.edits >= EDITS_OF_AN_EXECUTED_PLAN,
  };
}
