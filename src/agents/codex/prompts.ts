import { asArray, asObject, asObjects, asString, isObject, type JsonObject } from "../../platform/fields";
import { MAIN_SOURCE } from "../../sessions/recording/recorder";
import { fingerprint, typedText, withImages } from "../../sessions/words/typed-text";
import { isClientText } from "../../sessions/words/client-text";
import { type Comment, readComposed } from "./composer";
import { leaveUnanswered, takeReplies } from "./questions";
import { isTwin, keyFor, payloadOf, record, type Rollout, textOf } from "./rollout";

export interface UserMessage {
  readonly layout: "item" | "event" | "bare";
  readonly id?: string;
  readonly text: string;
  readonly comments: readonly Comment[];
}

const PROJECT_INSTRUCTIONS = /^\s*# AGENTS\.md instructions for /;
/** What the desktop app, and the terminal's "clear context" choice, send with the text of an approved plan. */
const PLAN_HANDOVER = /^(?:PLEASE IMPLEMENT THIS PLAN:\n|A previous agent produced the plan below[^\n]*\n\n)/;

/** The user's message in a row of any layout. Enveloped model items are left out: they repeat it and add others. */
export function userMessageIn(row: JsonObject): UserMessage | undefined {
  const payload = payloadOf(row);
  const item = asObject(payload.item);
  if (payload.type === "item_completed" && item.type === "UserMessage")
    return typedPart({ layout: "item", id: asString(item.id) }, textOf(item.content), imagesIn(item.content));
  if (payload.type === "user_message") {
    const images = asArray(payload.images).length + asArray(payload.local_images).length;
    return typedPart({ layout: "event" }, asString(payload.message) ?? "", images);
  }
  if (isObject(row.payload) || row.type !== "message" || row.role !== "user") return undefined;
  return typedPart({ layout: "bare" }, textOf(row.content), imagesIn(row.content));
}

function imagesIn(content: unknown): number {
  return asObjects(content).filter(({ type }) => asString(type)?.endsWith("image")).length;
}

function typedPart(origin: Pick<UserMessage, "layout" | "id">, sent: string, images: number): UserMessage | undefined {
  if (PROJECT_INSTRUCTIONS.test(sent) || isClientText(sent)) return undefined;
  const { comments, request } = readComposed(sent);
  return { ...origin, comments, text: withImages(request, images) };
}

export function takeUserMessage(rollout: Rollout, { layout, id, text, comments }: UserMessage): void {
  const { recorder, state } = rollout;
  // In a subagent's rollout, the "user" is its parent.
  const whole = [...comments.map((comment) => comment.text), text].join("\n");
  if (recorder.source !== MAIN_SOURCE || isTwin(rollout, layout, whole)) return;
  const key = id ?? keyFor(rollout, whole);
  if (state.turns.includes(key)) return;
  state.turns.push(key);

  const via = state.phase === "prompted" ? "mid-turn" : "prompt";
  if (state.phase === "started") state.phase = "prompted";
  state.justRejected = false;
  const approved = takeApproval(rollout, key, text);
  state.plan = undefined;
  const rest = approved ? "" : takeReplies(rollout, key, text);
  leaveUnanswered(rollout);
  for (const [index, { text: comment, selection }] of comments.entries()) {
    const said = selection
      ? ({ kind: "answer", question: selection, answers: [comment] } as const)
      : typedText(comment, via);
    record(rollout, `${key}/comment/${index}`, said);
  }
  record(rollout, key, typedText(rest, via));
}

/** Choosing to implement a plan sends a message that nobody typed. */
function takeApproval(rollout: Rollout, key: string, text: string): boolean {
  const { plan } = rollout.state;
  if (plan && text === "Implement the plan.") {
    record(rollout, plan.key, { kind: "plan", text: plan.text, verdict: "approved" });
    return true;
  }
  const lead = PLAN_HANDOVER.exec(text)?.[0];
  if (lead === undefined) return false;
  const approved = text.slice(lead.length);
  const proposed = plan?.text.trim() === approved.trim();
  record(rollout, proposed ? plan.key : key, { kind: "plan", text: approved, verdict: "approved", handedOver: !plan });
  return true;
}

/** `/goal` starts turns with no message. Its row is written again whenever the goal's status changes. */
export function takeGoal(rollout: Rollout, event: JsonObject): void {
  const objective = asString(asObject(event.goal).objective);
  const byAgent = Boolean(event.turnId ?? event.turn_id) || rollout.recorder.source !== MAIN_SOURCE;
  if (!objective || byAgent) return;
  record(rollout, `goal/${fingerprint(objective)}`, { kind: "direction", text: `/goal ${objective}`, via: "command" });
}

/** Older versions rewind within the file. */
export function rollBack({ recorder, state }: Rollout, turns: number): void {
  const rewound = new Set<string | undefined>(state.turns.splice(Math.max(0, state.turns.length - turns)));
  recorder.retract(({ turn }) => rewound.has(turn));
  state.questions = state.questions.filter(({ at }) => !rewound.has(at.turn));
  state.plan = undefined;
}
