import { asNumber, asObject, asString, type JsonObject } from "../fields";
import { takeCommand, takeFileChange, takeMcpCall } from "./actions";
import { rollBack, takeGoal, takeUserMessage, userMessageIn } from "./prompts";
import { isHeader, isTwin, keyFor, payloadOf, record, type Rollout, textOf } from "./rollout";
import { takeToolCall, takeToolOutput } from "./tool-calls";

const USER_SHELL = /^<user_shell_command>\s*<command>\n([^]*?)\n<\/command>/;

export function takeRow(rollout: Rollout, row: JsonObject): void {
  if (isHeader(row)) return takeHeader(rollout, payloadOf(row));
  if ((asNumber(row.ordinal) ?? Infinity) < rollout.state.firstOwnOrdinal) return;
  const message = userMessageIn(row);
  if (message) return takeUserMessage(rollout, message);

  const payload = payloadOf(row);
  switch (row.type) {
    case "event_msg":
      return takeEvent(rollout, payload);
    case "turn_context":
      rollout.state.cwd = asString(payload.cwd) ?? rollout.state.cwd;
      return;
    case "compacted":
      return record(rollout, keyFor(rollout, "compacted"), { kind: "compaction" });
    default:
      if (row.type === "response_item" || payload === row) takeModelItem(rollout, payload, payload === row);
  }
}

function takeHeader({ recorder, state }: Rollout, header: JsonObject): void {
  state.cwd = asString(header.cwd) ?? state.cwd;
  state.firstOwnOrdinal = asNumber(header.subagent_history_start_ordinal) ?? state.firstOwnOrdinal;
  recorder.describe({ branch: asString(asObject(header.git).branch) });
}

function takeEvent(rollout: Rollout, event: JsonObject): void {
  const { recorder, state } = rollout;
  const call = asString(event.call_id) ?? "";
  switch (event.type) {
    case "item_completed":
      return takeItem(rollout, asObject(event.item));
    case "agent_message":
      return takeAgentMessage(rollout, "event", asString(event.message) ?? "");
    case "exec_command_end":
      return takeCommand(rollout, call, event);
    case "patch_apply_end":
      return takeFileChange(rollout, call, event);
    case "entered_review_mode":
      return takeReview(rollout, keyFor(rollout, "review"), event);
    case "thread_goal_updated":
      return takeGoal(rollout, event);
    case "thread_rolled_back":
      return rollBack(rollout, asNumber(event.num_turns) ?? 0);
    case "thread_name_updated":
      return recorder.describe({ title: asString(event.thread_name) });
    case "token_count":
      recorder.tokens(rollout.ts, tokensIn(event) ?? 0);
      return recorder.describe({ window: asNumber(asObject(event.info).model_context_window) });
    case "task_started":
    case "turn_started":
      state.phase = "started";
      state.reported = {};
      return;
    case "task_complete":
    case "turn_complete":
    case "turn_aborted":
      return endTurn(rollout, event);
  }
}

/** The size of the last request and its reply. `total_token_usage` adds up every request, so it is not the context. */
export function tokensIn(event: JsonObject): number | undefined {
  return asNumber(asObject(asObject(event.info).last_token_usage).total_tokens);
}

function endTurn(rollout: Rollout, { reason }: JsonObject): void {
  const { state } = rollout;
  if (reason === "interrupted" && !state.justRejected) {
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
      return;
    case "Plan":
      rollout.state.plan = { key, text: asString(item.text) ?? "" };
      return record(rollout, key, { kind: "plan", text: rollout.state.plan.text, verdict: "undecided" });
    case "CommandExecution":
      return takeCommand(rollout, key, item);
    case "FileChange":
      return takeFileChange(rollout, key, item);
    case "McpToolCall":
      return takeMcpCall(rollout, key, item);
    case "EnteredReviewMode":
      return takeReview(rollout, key, item);
  }
}

function takeAgentMessage(rollout: Rollout, layout: string, text: string, id?: string): void {
  if (isTwin(rollout, `agent ${layout}`, text)) return;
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
      return takeToolCall(rollout, item);
    case "function_call_output":
    case "custom_tool_call_output":
      return takeToolOutput(rollout, item);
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
