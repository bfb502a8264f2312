import { asNumber, asObject, asString, type JsonObject } from "../../platform/fields";
import { MAIN_SOURCE } from "../../sessions/recording/recorder";
import { soundsLikeUser } from "../../sessions/words/client-text";
import { takeCommand, takeFileChange, takeMcpCall } from "./actions";
import { rollBack, takeGoal, takeUserMessage, userMessageIn } from "./prompts";
import { isHeader, isTwin, keyFor, payloadOf, record, type Rollout, textOf } from "./rollout";
import { takeToolCall, takeToolOutput } from "./tool-calls";

const KNOWN_USER_KINDS = new Set(["user_message", "UserMessage", "request_user_input"]);
const USER_SHELL = /^<user_shell_command>\s*<command>\n([^]*?)\n<\/command>/;

export function takeRow(rollout: Rollout, row: JsonObject): void {
  const { state } = rollout;
  if ((asNumber(row.ordinal) ?? Infinity) < state.firstOwnOrdinal) return;
  const payload = payloadOf(row);
  const message = userMessageIn(row);
  if (isHeader(row)) takeHeader(rollout, payload);
  else if (message) takeUserMessage(rollout, message);
  else if (row.type === "event_msg") takeEvent(rollout, payload);
  else if (row.type === "turn_context") state.cwd = asString(payload.cwd) ?? state.cwd;
  else if (row.type === "compacted") takeCompaction(rollout, asString(payload.message) ?? "");
  else if (row.type === "response_item" || payload === row) takeModelItem(rollout, payload, payload === row);
  else noteUnknown(rollout, row.type);
}

function takeHeader({ recorder, state }: Rollout, header: JsonObject): void {
  state.cwd = asString(header.cwd) ?? state.cwd;
  state.firstOwnOrdinal = asNumber(header.subagent_history_start_ordinal) ?? state.firstOwnOrdinal;
  recorder.describe({ branch: asString(asObject(header.git).branch), version: asString(header.cli_version) });
}

/** A summary that the server wrote is encrypted, and then the message is empty. */
function takeCompaction(rollout: Rollout, message: string): void {
  const key = keyFor(rollout, "compacted");
  record(rollout, key, { kind: "compaction" });
  record(rollout, `${key}/summary`, {
    kind: "summary",
    text: message.replace(/^Another language model started[^\n]*\n/, ""),
  });
}

function takeEvent(rollout: Rollout, event: JsonObject): void {
  const { recorder, state } = rollout;
  const call = asString(event.call_id) ?? "";
  switch (event.type) {
    case "item_completed":
      takeItem(rollout, asObject(event.item));
      break;
    case "agent_message":
      takeAgentMessage(rollout, "event", asString(event.message) ?? "");
      break;
    case "exec_command_end":
      takeCommand(rollout, call, event);
      break;
    case "patch_apply_end":
      takeFileChange(rollout, call, event);
      break;
    case "entered_review_mode":
      takeReview(rollout, keyFor(rollout, "review"), event);
      break;
    case "thread_goal_updated":
      takeGoal(rollout, event);
      break;
    case "thread_rolled_back":
      rollBack(rollout, asNumber(event.num_turns) ?? 0);
      break;
    case "thread_name_updated":
      recorder.describe({ title: asString(event.thread_name) });
      break;
    case "token_count":
      recorder.tokens(rollout.ts, tokensIn(event) ?? 0);
      recorder.describe({ window: asNumber(asObject(event.info).model_context_window) });
      break;
    case "task_started":
    case "turn_started":
      state.phase = "started";
      state.reported = {};
      break;
    case "task_complete":
    case "turn_complete":
    case "turn_aborted":
      endTurn(rollout, event);
      break;
    default:
      noteUnknown(rollout, event.type);
  }
}

/** The size of the last request and its reply. `total_token_usage` adds up every request, so it is not the context. */
export function tokensIn(event: JsonObject): number | undefined {
  return asNumber(asObject(asObject(event.info).last_token_usage).total_tokens);
}

function endTurn(rollout: Rollout, { reason }: JsonObject): void {
  const { recorder, state } = rollout;
  if (reason === "interrupted" && !state.justRejected && recorder.source === MAIN_SOURCE) {
    record(rollout, keyFor(rollout, "interrupted"), { kind: "interruption" });
  }
  state.phase = "idle";
  state.justRejected = false;
}

function takeItem(rollout: Rollout, item: JsonObject): void {
  const key = asString(item.id) ?? keyFor(rollout, asString(item.type) ?? "");
  switch (item.type) {
    case "AgentMessage":
      // A message with questions only displays the call that asked them.
      if (!item.questions) takeAgentMessage(rollout, "item", textOf(item.content), key);
      break;
    case "Plan":
      rollout.state.plan = { key, text: asString(item.text) ?? "" };
      record(rollout, key, { kind: "plan", text: rollout.state.plan.text, verdict: "undecided" });
      break;
    case "CommandExecution":
      takeCommand(rollout, key, item);
      break;
    case "FileChange":
      takeFileChange(rollout, key, item);
      break;
    case "McpToolCall":
      takeMcpCall(rollout, key, item);
      break;
    case "EnteredReviewMode":
      takeReview(rollout, key, item);
      break;
    default:
      noteUnknown(rollout, item.type);
  }
}

function noteUnknown({ recorder }: Rollout, kind: unknown): void {
  if (soundsLikeUser(kind) && !KNOWN_USER_KINDS.has(kind)) recorder.unknown(kind);
}

function takeAgentMessage(rollout: Rollout, layout: string, text: string, id?: string): void {
  if (rollout.recorder.source !== MAIN_SOURCE || isTwin(rollout, `agent ${layout}`, text)) return;
  // Some providers number their messages from the start in every reply.
  record(rollout, id ? `${rollout.ts ?? ""}/${id}` : keyFor(rollout, text), { kind: "message", text });
}

function takeReview(rollout: Rollout, key: string, review: JsonObject): void {
  const instructions = asString(asObject(review.target).instructions);
  if (instructions) record(rollout, key, { kind: "direction", text: `/review ${instructions}`, via: "command" });
  else record(rollout, key, { kind: "command", text: "/review" });
}

function takeModelItem(rollout: Rollout, item: JsonObject, bare: boolean): void {
  switch (item.type) {
    case "function_call":
    case "custom_tool_call":
    case "local_shell_call":
      takeToolCall(rollout, item);
      break;
    case "function_call_output":
    case "custom_tool_call_output":
      takeToolOutput(rollout, item);
      break;
    case "message":
      if (item.role === "user") takeUserShell(rollout, textOf(item.content));
      if (item.role !== "assistant") return;
      rollout.recorder.activity();
      if (bare) takeAgentMessage(rollout, "bare", textOf(item.content));
  }
}

/** In older files, the only trace of a `!` command is its report to the model. */
function takeUserShell(rollout: Rollout, text: string): void {
  const command = USER_SHELL.exec(text)?.[1];
  if (command === undefined || isTwin(rollout, "shell report", command)) return;
  record(rollout, keyFor(rollout, command), { kind: "shell", text: command });
}
