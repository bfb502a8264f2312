import { asArray, asNumber, asObject, asObjects, asString, asTime, type JsonObject } from "../../platform/fields";
import type { Recorder } from "../../sessions/recording/recorder";
import { fingerprint, type TypedEntry, typedText, withImages } from "../../sessions/words/typed-text";
import { soundsLikeUser, withoutClientText } from "../../sessions/words/client-text";
import { slashCommand } from "../../sessions/words/slash-commands";
import { recordTemplate } from "../../sessions/words/templates";
import { takeHumanResponse, takePermission } from "./responses";
import type { CopilotState, SessionEvent } from "./state";
import { completeCall, openCall } from "./tool-calls";

export function takeEvent(recorder: Recorder, state: CopilotState, record: JsonObject): void {
  const data = asObject(record.data);
  const ts = asTime(record.timestamp);
  const key = asString(record.id) ?? fingerprint(JSON.stringify(record));
  const event = { recorder, state, data, at: { key, ts, source: subagentOf(record) } };
  const { at } = event;

  switch (record.type) {
    case "user.message":
      takeUserMessage(event, typedIn(record));
      break;
    case "assistant.message":
    case "session.task_complete":
      recorder.activity();
      if (!at.source) recorder.entry(at, { kind: "message", text: asString(data.content ?? data.summary) ?? "" });
      break;
    case "tool.user_requested":
      recorder.entry(at, { kind: "shell", text: asString(asObject(data.arguments).command) ?? "" });
      openCall(event);
      break;
    case "tool.execution_start":
      openCall(event);
      break;
    case "tool.execution_complete":
      completeCall(event);
      break;
    case "permission.completed":
      takePermission(event);
      break;
    case "human_response.recorded":
      takeHumanResponse(event);
      break;
    default:
      if (at.source === undefined) takeSessionEvent(event, record);
  }
}

function takeUserMessage({ recorder, state, at }: SessionEvent, typed: TypedEntry | undefined): void {
  if (!typed) return;
  const hook = state.hookReasons.indexOf(fingerprint(typed.text.trim()));
  if (hook < 0) recorder.entry(at, typed);
  else state.hookReasons.splice(hook, 1);
}

/** Subagents write to the same file. */
function subagentOf(record: JsonObject): string | undefined {
  return asString(record.agentId) ?? asString(asObject(record.data).parentToolCallId);
}

/** Skills, hooks, schedules, autopilot and other agents send user messages too. */
export function typedIn(record: JsonObject): TypedEntry | undefined {
  const { content, source, delivery, attachments, isAutopilotContinuation } = asObject(record.data);
  const byUser = /^(?:user|command|remote)/.test(asString(source) ?? "user") && !isAutopilotContinuation;
  if (record.type !== "user.message" || !byUser || subagentOf(record) !== undefined) return undefined;
  const images = asObjects(attachments).filter(({ mimeType }) => asString(mimeType)?.startsWith("image/")).length;
  return typedText(
    withImages(withoutClientText(asString(content) ?? ""), images),
    delivery === "steering" ? "mid-turn" : "prompt",
  );
}

/** The context at a request of the main conversation. Compaction and titles make requests of their own. */
export function tokensIn(record: JsonObject): number | undefined {
  const data = asObject(record.data);
  if (subagentOf(record) !== undefined) return undefined;
  if (record.type === "session.compaction_complete") return asNumber(data.postCompactionTokens);
  const { inputTokens, outputTokens, interactionType = "conversation-agent" } = asObject(data.usage);
  if (typeof inputTokens !== "number" || !/^conversation-(?:agent|user)$/.test(String(interactionType)))
    return undefined;
  return inputTokens + (asNumber(outputTokens) ?? 0);
}

function takeSessionEvent({ recorder, state, at, data }: SessionEvent, record: JsonObject): void {
  switch (record.type) {
    case "session.start":
    case "session.resume":
    case "session.context_changed":
      recorder.describe({
        branch: asString(asObject(data.context ?? data).branch),
        version: asString(data.copilotVersion),
      });
      break;
    case "hook.end": {
      const { decision, reason } = asObject(data.output);
      if (decision === "block" && typeof reason === "string") state.hookReasons.push(fingerprint(reason.trim()));
      break;
    }
    case "abort":
      recorder.entry(at, { kind: "interruption" });
      break;
    case "session.usage_record": {
      const tokens = tokensIn(record);
      if (tokens === undefined) return;
      state.metered = true;
      recorder.tokens(at.ts, tokens);
      recorder.describe({ window: asNumber(asObject(data.usage).maxPromptTokens) });
      break;
    }
    case "session.compaction_complete":
      if (data.success === false) return;
      recorder.tokens(at.ts, tokensIn(record) ?? 0);
      recorder.entry(at, { kind: "compaction", trigger: asString(data.trigger) });
      if (typeof data.customInstructions === "string" && data.customInstructions.trim())
        recorder.entry({ ...at, key: `${at.key}/focus` }, slashCommand("compact", data.customInstructions, "built-in"));
      recorder.entry(
        { ...at, key: `${at.key}/summary` },
        { kind: "summary", text: asString(data.summaryContent) ?? "" },
      );
      break;
    case "skill.invoked":
      recordTemplate(recorder, at, `/${asString(data.name) ?? ""}`, asString(data.content) ?? "");
      break;
    case "session.shutdown":
      if (!state.metered) recorder.tokens(at.ts, asNumber(data.currentTokens) ?? 0);
      break;
    case "session.snapshot_rewind":
      if (data.eventIds === undefined) recorder.retractFrom(asString(data.upToEventId) ?? "");
      else recorder.retract(({ key }) => asArray(data.eventIds).includes(key));
      break;
    default:
      if (soundsLikeUser(record.type) && !record.type.startsWith("user_input.")) recorder.unknown(record.type);
  }
}
