import { asObject, asString, type JsonObject } from "../../platform/fields";
import { closeCall, type CopilotCall, type SessionEvent } from "./state";

const ANSWER = /^User (?:responded|selected): ?([^]*)/;
const PLAN_FEEDBACK = /^Plan not approved\. User feedback:\n\n([^]*)\n\nPlease update the plan/;

export function takePermission(event: SessionEvent): void {
  const { kind, feedback } = asObject(event.data.result);
  if (kind === "denied-interactively-by-user") recordRejection(event, closeCall(event), asString(feedback));
}

export function recordRejection(
  { recorder, at }: SessionEvent,
  call: CopilotCall | undefined,
  feedback?: string,
): void {
  const { tool = "tool", subject = "" } = call ?? {};
  recorder.entry(at, { kind: "rejection", tool, target: subject, instruction: feedback || undefined });
}

export function takeHumanResponse(event: SessionEvent): void {
  const response = asObject(event.data.response);
  if (response.responseKind === "exit_plan_mode") {
    closeCall(event);
    const text = asString(response.planContent) || (asString(response.summary) ?? "");
    recordPlan(event, text, response.approved === true ? "approved" : "rejected", asString(response.feedback));
  } else if (response.responseKind === "ask_user" && Object.keys(asObject(response.content)).length > 0) {
    closeCall(event);
    recordForm(event, response);
  }
}

/** One question is a form, and each of its fields is an answer. */
function recordForm({ recorder, at }: SessionEvent, { message, content, requestedSchema }: JsonObject): void {
  const fields = asObject(asObject(requestedSchema).properties);
  const values = Object.entries(asObject(content));
  for (const [name, value] of values) {
    const { title, description } = asObject(fields[name]);
    const label = values.length > 1 || Object.keys(fields).length > 1 ? (asString(title ?? description) ?? name) : "";
    const question = [asString(message), label].filter(Boolean).join("\n");
    const answers = [value].flat().map((answer) => asString(answer) ?? JSON.stringify(answer));
    recorder.entry({ ...at, key: `${at.key}/${name}` }, { kind: "answer", question, answers });
  }
}

function recordPlan(
  { recorder, at }: SessionEvent,
  text: string,
  verdict: "approved" | "rejected" | "undecided",
  feedback?: string,
): void {
  recorder.entry(at, { kind: "plan", text, verdict });
  const next = { ...at, key: `${at.key}/feedback` };
  if (verdict === "rejected") {
    recorder.entry(next, {
      kind: "rejection",
      tool: "exit_plan_mode",
      target: text,
      instruction: feedback || undefined,
    });
  } else if (feedback) {
    recorder.entry(next, { kind: "direction", text: feedback, via: "approval-note" });
  }
}

/** Older versions keep an answer only in the text that the model gets. */
export function takeAnswerText({ recorder, at }: SessionEvent, question: string, result: string): void {
  const answer = ANSWER.exec(result)?.[1];
  recorder.entry(at, answer ? { kind: "answer", question, answers: [answer] } : { kind: "unanswered", question });
}

/** As `takeAnswerText`, for the verdict on a plan. */
export function takeVerdictText(event: SessionEvent, plan: string, result: string): void {
  if (result.startsWith("Plan not approved")) recordPlan(event, plan, "rejected", PLAN_FEEDBACK.exec(result)?.[1]);
  else recordPlan(event, plan, result.startsWith("Plan approved") ? "approved" : "undecided");
}
