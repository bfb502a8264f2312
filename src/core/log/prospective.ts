import type { Session } from "../session/session";
import { shorten } from "../text";
import type { LastPlan, Prospective } from "./manifest";
import type { RecordedItem } from "./stored-log";

const EXCERPT_LENGTH = 1200;
const EDITS_OF_AN_EXECUTED_PLAN = 3;

/** The work that the transcript itself shows to be open. */
export function prospectiveOf(session: Session, items: readonly RecordedItem[]): Prospective {
  return {
    open_tasks: session.tasks
      .filter(({ status }) => status === "pending" || status === "in_progress")
      .map(({ id, subject, status }) => ({ id, subject, status })),
    finished_tasks: session.tasks
      .filter(({ status }) => status === "completed")
      .map(({ id, subject }) => ({ id, subject })),
    last_plan: lastPlanOf(session, items),
  };
}

/** The last plan that still stands. One that the user rejected leaves only an earlier approved one standing. */
function lastPlanOf(session: Session, items: readonly RecordedItem[]): LastPlan | null {
  const plans = session.entries.flatMap((entry) => (entry.kind === "plan" && !entry.retracted ? entry : []));
  const last = plans.at(-1);
  const plan = last?.verdict === "rejected" ? plans.findLast(({ verdict }) => verdict === "approved") : last;
  if (!plan?.text.trim()) return null;
  const after = (events: readonly { readonly ts: string }[]): number => events.filter(({ ts }) => ts > plan.ts).length;
  const executed = { edits: after(session.edits), commits: after(session.commits) };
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
