import { asNumber, asObject, asObjects, asString, type JsonObject, parseObject } from "../../platform/fields";
import type { Recorder } from "../../sessions/recording/recorder";
import type { Task } from "../../sessions/session";
import { patchPaths } from "../../sessions/work/patch-paths";
import { recordRejection, takeAnswerText, takeVerdictText } from "./responses";
import { replaySql } from "./sql-todos";
import { closeCall, type CopilotCall, type CopilotState, type SessionEvent } from "./state";

const MOST_OPEN_CALLS = 100;
const EDITORS = new Set(["edit", "create", "str_replace", "str_replace_editor"]);
const OWN_FILE = /[\\/]session-state[\\/][\da-f-]{36}[\\/]/;
const REJECTED = /^The user rejected this tool call\.(?: User feedback: ([^]*))?/;
const EXIT_CODE = /with exit code (-?\d+)>/;
const SHELL_ID = /(?:shellId|sessionId): ?([\w-]+)/;
const CHECKBOX = /^ {0,20}(?:[-*]|\d{1,3}\.) \[(.)\] (.+)$/gm;

export function openCall({ recorder, state, data, at }: SessionEvent): void {
  recorder.activity();
  const id = asString(data.toolCallId) ?? "";
  const tool = asString(data.toolName) ?? "";
  const input = parseObject(asString(data.arguments)) ?? asObject(data.arguments);
  const paths = pathsIn(tool, input, data.arguments);
  const about = input.path ?? input.command ?? input.query ?? input.question ?? input.message ?? input.summary;
  const subject = paths.join(", ") || (asString(about ?? input.todos ?? input.url ?? input.title) ?? "");
  const call = {
    id,
    tool,
    subject,
    paths,
    shell: asString(input.shellId ?? input.sessionId),
    ts: at.source ? undefined : at.ts,
  };
  state.calls = [...state.calls.filter((open) => open.id !== id).slice(-MOST_OPEN_CALLS), call];
}

function pathsIn(tool: string, input: JsonObject, raw: unknown): string[] {
  if (tool === "apply_patch") return patchPaths(asString(input.input ?? input.patch ?? raw) ?? "");
  return EDITORS.has(tool) && input.command !== "view" && typeof input.path === "string" ? [input.path] : [];
}

export function completeCall(event: SessionEvent): void {
  const { data } = event;
  const call = closeCall(event);
  const result = (): string => asString(asObject(data.result).content) ?? "";
  const rejection = data.success === false ? REJECTED.exec(asString(asObject(data.error).message) ?? "") : null;
  if (call && rejection) recordRejection(event, call, rejection[1]);
  else if (call?.tool === "ask_user") takeAnswerText(event, call.subject, result());
  else if (data.success !== false) takeSuccess(event, call, result);
}

function takeSuccess(event: SessionEvent, call: CopilotCall | undefined, result: () => string): void {
  const { recorder, at, data } = event;
  const edited = asObjects(data.fileEdits).flatMap(({ path }) => asString(path) ?? []);
  for (const path of edited.length > 0 ? edited : (call?.paths ?? [])) {
    if (!OWN_FILE.test(path)) recorder.edit(at, path);
  }
  switch (call?.tool) {
    case "exit_plan_mode":
      takeVerdictText(event, call.subject, result());
      break;
    case "view":
      if (!OWN_FILE.test(call.subject) && /\.\w+$/.test(call.subject)) recorder.read(at, call.subject);
      break;
    case "sql":
      takeSql(event, call.subject);
      break;
    case "update_todo":
      recorder.taskList(at, checklist(call.subject));
      break;
    case "bash":
    case "powershell":
    case "local_shell":
      takeShellOutput(event, call, result());
      break;
    case "read_bash":
    case "read_powershell": {
      const started = event.state.running.find(({ shell }) => shell === call.shell);
      if (started) takeShellOutput(event, started, result());
      break;
    }
    default:
      if (call) recorder.toolResult(at, call.tool, call.subject, result);
  }
}

export function leaveUnfinished(recorder: Recorder, { calls }: CopilotState): void {
  const { id, tool, subject = "", ts } = calls.findLast((call) => call.ts) ?? {};
  if (tool === "ask_user") recorder.entry({ key: `${id ?? ""}/open`, ts }, { kind: "unanswered", question: subject });
  else if (tool) recorder.unfinished({ tool, target: subject, ts });
}

function takeSql({ recorder, state, at }: SessionEvent, query: string): void {
  const { todos, changes } = replaySql(query, state.todos);
  if (changes.length === 0) return;
  state.todos = todos;
  recorder.taskChanges(at, changes);
}

/** Before the SQL table, todos were a Markdown checklist. */
function checklist(markdown: string): Task[] {
  return [...markdown.matchAll(CHECKBOX)].map(([, mark = "", subject = ""], index) => ({
    id: String(index + 1),
    subject,
    status: mark.toLowerCase() === "x" ? "completed" : "pending",
  }));
}

function takeShellOutput({ recorder, state, at, data }: SessionEvent, call: CopilotCall, output: string): void {
  const status = output.slice(-400);
  const exitCode = asNumber(asObject(data.shellExecution).exitCode) ?? EXIT_CODE.exec(status)?.[1];
  const shell = call.shell ?? SHELL_ID.exec(status)?.[1];
  state.running = state.running.filter((other) => other.shell !== shell).slice(-MOST_OPEN_CALLS);
  if (exitCode !== undefined) {
    recorder.shellCall(at, { command: call.subject, succeeded: Number(exitCode) === 0, output: () => output });
  } else if (shell !== undefined) {
    state.running.push({ ...call, shell });
  }
}
