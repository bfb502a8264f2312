import { asArray, asObject, asObjects, asString, isObject, type JsonObject } from "../../platform/fields";
import { MAIN_SOURCE } from "../../sessions/recording/recorder";
import { fingerprint, typedText, withImages } from "../typed-text";
import { leaveUnanswered, takeReplies } from "./questions";
import { isTwin, keyFor, payloadOf, record, type Rollout, textOf } from "./rollout";

export interface UserMessage {
  readonly layout: "item" | "event" | "bare";
  readonly id?: string;
  readonly text: string;
}

const INJECTED = /^\s*(?:<(?:environment_context|user_instructions)>|# AGENTS\.md instructions for )/;
const EDITOR_CONTEXT = /^\s*# (?:Context from my IDE setup|Files mentioned by the user):/;
const REQUEST_HEADING = /^## My request(?: for Codex)?:/m;
/** What the desktop app, and the terminal's "clear context" choice, send with the text of an approved plan. */
const PLAN_HANDOVER = /^(?:PLEASE IMPLEMENT THIS PLAN:\n|A previous agent produced the plan below[^\n]*\n\n)/;

/** The user's message in a row of any layout. Enveloped model items are left out: they repeat it and add others. */
export function userMessageIn(row: JsonObject): UserMessage | undefined {
  const payload = payloadOf(row);
  const item = asObject(payload.item);
  if (payload.type === "item_completed" && item.type === "UserMessage") {
    return { layout: "item", id: asString(item.id), text: typedPart(textOf(item.content), imagesIn(item.content)) };
  }
  if (payload.type === "user_message") {
    const text = asString(payload.message) ?? "";
    const images = asArray(payload.images).length + asArray(payload.local_images).length;
    return INJECTED.test(text) ? undefined : { layout: "event", text: typedPart(text, images) };
  }
  if (isObject(row.payload) || row.type !== "message" || row.role !== "user") return undefined;
  const text = textOf(row.content);
  return INJECTED.test(text) ? undefined : { layout: "bare", text: typedPart(text, imagesIn(row.content)) };
}

function imagesIn(content: unknown): number {
  return asObjects(content).filter(({ type }) => asString(type)?.endsWith("image")).length;
}

/** The editor extension puts the open files and the selection before the request. */
function typedPart(text: string, images: number): string {
  const heading = EDITOR_CONTEXT.test(text) ? REQUEST_HEADING.exec(text) : null;
  return withImages(heading ? text.slice(heading.index + heading[0].length).trim() : text, images);
}

export function takeUserMessage(rollout: Rollout, { layout, id, text }: UserMessage): void {
  const { recorder, state } = rollout;
  // In a subagent's rollout, the "user" is its parent.
  if (recorder.source !== MAIN_SOURCE || isTwin(rollout, layout, text)) return;
  const key = id ?? keyFor(rollout, text);
  if (state.turns.includes(key)) return;
  state.turns.push(key);

  const via = state.phase === "prompted" ? "mid-turn" : "prompt";
  if (state.phase === "started") state.phase = "prompted";
  state.justRejected = false;
  const approved = takeApproval(rollout, key, text);
  state.plan = undefined;
  const rest = approved ? "" : takeReplies(rollout, key, text);
  leaveUnanswered(rollout);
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
