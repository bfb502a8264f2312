import { asArray, asNumber, asObject, asObjects, asString, asTime, type JsonObject } from "../../platform/fields";
import { MAIN_SOURCE } from "../../sessions/recording/recorder";
import { fingerprint } from "../../sessions/words/typed-text";
import { soundsLikeUser } from "../../sessions/words/client-text";
import { type Chat, currentTurn, type HeldMessage } from "./chat";
import { takeToolCall } from "./tool-calls";
import { displayed, followsToolResults, sentByUser, startsSubagent, textsOf } from "./user-text";

const MESSAGE_TYPES = new Set<unknown>(["user", "gemini", "info", "error"]);
const OPERATIONS = ["sessionId", "$set", "$patch", "$rewindTo"];
const SUMMARY_ACKNOWLEDGED = "Got it. Thanks for the additional context!";

/**
 * The file logs operations on the model's history, and `/compress` and cancelling remove prompts from that. So this
 * reads what was added, and ignores removals and the copies that are written along with them.
 */
export function takeRecord(chat: Chat, record: JsonObject): void {
  if (!MESSAGE_TYPES.has(record.type) && !OPERATIONS.some((name) => name in record)) {
    if (soundsLikeUser(record.type)) chat.recorder.unknown(record.type);
    return;
  }
  settle(chat, record);
  if (record.kind === "subagent") chat.state.subagent = true;
  const fields = record.$set === undefined ? record : asObject(record.$set);
  chat.recorder.describe({ title: titleIn(fields) });
  for (const message of asObjects(fields.messages)) takeRecord(chat, message);
  chat.state.rewindTo = asString(record.$rewindTo);

  const id = asString(record.id);
  if (id === undefined) return;
  if (record.type === "user") hold(chat, id, record);
  else if (record.type === "gemini" && !isCopiedReply(record)) takeReply(chat, id, record);
  else if (record.type === "error") chat.state.progress = "stopped";
  else if (record.type === "info" && record.content === "Request cancelled.") takeCancellation(chat, id, record);
}

/** The summary is whatever a model answered, so one with no letter in it is no title. */
export function titleIn({ summary }: JsonObject): string | undefined {
  return typeof summary === "string" && /\p{L}/u.test(summary) ? summary : undefined;
}

export function tokensIn(message: JsonObject): number | undefined {
  const { input, output } = asObject(message.tokens);
  return typeof input === "number" ? input + (asNumber(output) ?? 0) : undefined;
}

function isCopiedReply(record: JsonObject): boolean {
  return record.type === "gemini" && Array.isArray(record.content) && !(record.model ?? record.tokens);
}

function hold({ recorder, state }: Chat, id: string, message: JsonObject): void {
  const sent = recorder.source === MAIN_SOURCE && !state.subagent ? sentByUser(message.content) : undefined;
  if (state.turns.length === 0 && startsSubagent(sent?.text)) state.subagent = true;
  if (!sent || state.subagent || followsToolResults(message)) return;
  if (recorder.recorded(id) || state.turns.some(({ ids }) => ids.includes(id))) return;
  const typed = displayed(message);
  const held = { id, ts: asTime(message.timestamp), entry: typed ?? sent, fingerprint: fingerprint(sent.text) };
  // When a hook makes the agent go on, its reason is sent under the display text of the user's prompt.
  const sameDisplay = typed && fingerprint(typed.text) === state.typed;
  if (!sameDisplay || held.fingerprint === state.turns.at(-1)?.fingerprint) state.held = held;
}

/** Decides what the previous record meant. At the end of the file, `next` is empty. */
export function settle(chat: Chat, next: JsonObject): void {
  const { held, rewindTo } = chat.state;
  chat.state.held = chat.state.rewindTo = undefined;
  if (held) settleMessage(chat, held, next);
  if (rewindTo !== undefined) settleRewind(chat, rewindTo, next);
}

/** A message that was really sent is followed by `$set`. Copies are written in one run, which ends in `$patch`. */
function settleMessage(chat: Chat, { id, ts, entry, fingerprint: sent }: HeldMessage, next: JsonObject): void {
  const { recorder, state } = chat;
  if (isSummary(entry.text, next)) {
    recorder.entry({ key: id, ts }, { kind: "compaction" });
    recorder.entry({ key: `${id}/summary`, ts }, { kind: "summary", text: entry.text });
    return;
  }

  const removed = asArray(asObject(next.$patch).removeIds);
  const inRun = next.type === "user" || isCopiedReply(next) || (removed.length > 0 && !removed.includes(id));
  const original = inRun ? state.turns.findLast((turn) => turn.fingerprint === sent) : undefined;
  if (original) {
    original.ids.push(id);
    return;
  }
  state.turns.push({ ids: [id], fingerprint: sent });
  state.typed = fingerprint(entry.text);
  state.progress = "waiting";
  recorder.entry({ key: id, ts, turn: id }, entry);
}

function isSummary(text: string, next: JsonObject): boolean {
  if (isCopiedReply(next) && textsOf(next.content).join("") === SUMMARY_ACKNOWLEDGED) return true;
  return text.trimStart().startsWith("<state_snapshot>") && text.trimEnd().endsWith("</state_snapshot>");
}

/** The client also rewinds by itself, to drop a turn that failed or was cancelled. The user took nothing back then. */
function settleRewind({ recorder, state }: Chat, target: string, next: JsonObject): void {
  const index = state.turns.findIndex(({ ids }) => ids.includes(target));
  const byClient = state.progress !== "answered" && (state.progress !== "waiting" || next.$set !== undefined);
  if (index < 0 || (byClient && index === state.turns.length - 1)) return;
  const rewound = new Set(state.turns.splice(index).map(({ ids }) => ids[0]));
  recorder.retract(({ turn }) => turn !== undefined && rewound.has(turn));
  state.progress = "answered";
}

/** A reply is written again, under the same id, each time one of its tool calls moves on. */
function takeReply(chat: Chat, id: string, message: JsonObject): void {
  const { recorder, state } = chat;
  const at = { key: id, ts: asTime(message.timestamp), turn: currentTurn(chat) };
  const calls = asObjects(message.toolCalls);
  const text = textsOf(message.content).join("");
  recorder.activity();
  recorder.tokens(at.ts, tokensIn(message) ?? 0);
  if (recorder.source === MAIN_SOURCE) recorder.entry(at, { kind: "message", text });
  state.progress = text && calls.length === 0 ? "answered" : "waiting";
  for (const [index, call] of calls.entries()) {
    const key = asString(call.id) ?? `${id}/${index}`;
    takeToolCall(chat, { ...at, key, ts: asTime(call.timestamp) ?? at.ts }, call);
  }
}

function takeCancellation(chat: Chat, id: string, message: JsonObject): void {
  const at = { key: id, ts: asTime(message.timestamp), turn: currentTurn(chat) };
  if (chat.state.progress !== "rejected") chat.recorder.entry(at, { kind: "interruption" });
  chat.state.progress = "stopped";
}
