import { win32 } from "node:path";
import { asObject, asObjects, asString, type JsonObject, parseObject } from "../../platform/fields";
import type { Stamp } from "../../sessions/recording/recording";
import type { Task, TaskStatus } from "../../sessions/session";
import type { Chat } from "./chat";
import { partsOf } from "./user-text";

const FINISHED = new Set<unknown>(["success", "error", "cancelled"]);
const TODO_STATUSES = new Map<unknown, TaskStatus>([
  ["in_progress", "in_progress"],
  ["completed", "completed"],
  ["cancelled", "deleted"],
]);
const OWN_FILE = /[\\/]\.gemini[\\/]tmp[\\/]/;
const FEEDBACK = "Plan rejected. User feedback: ";

export function takeToolCall(chat: Chat, at: Stamp, call: JsonObject): void {
  const target = (): string => pathOf(call) ?? asString(asObject(call.args).command) ?? "";
  chat.state.open = FINISHED.has(call.status)
    ? undefined
    : { tool: asString(call.name) ?? "", target: target(), ts: at.ts };
  if (chat.state.open) return;
  if (call.name === "ask_user") takeAnswers(chat, at, call);
  else if (call.name === "exit_plan_mode") takePlan(chat, at, call);
  else if (call.status === "cancelled") takeRefusal(chat, at, call);
  else if (call.name === "run_shell_command") takeShellCall(chat, at, call);
  else if (call.status === "error") return;
  else if (call.name === "write_file" || call.name === "replace") takeEdit(chat, at, call);
  else if (call.name === "read_file") takeRead(chat, at, call);
  else if (call.name === "write_todos") chat.recorder.taskList(at, asObjects(asObject(call.args).todos).map(taskOf));
  else
    chat.recorder.toolResult(at, asString(call.name) ?? "", asString(asObject(call.args).title) ?? "", () =>
      resultOf(call),
    );
}

function resultOf(call: JsonObject): string {
  const responses = partsOf(call.result).map((part) => asObject(asObject(part.functionResponse).response));
  return responses.flatMap(({ output, error }) => asString(output ?? error) ?? []).join("\n");
}

function pathOf(call: JsonObject): string | undefined {
  return asString(asObject(call.resultDisplay).filePath) ?? asString(asObject(call.args).file_path);
}

function taskOf({ description, status }: JsonObject, index: number): Task {
  return {
    id: String(index + 1),
    subject: asString(description) ?? "",
    status: TODO_STATUSES.get(status) ?? "pending",
  };
}

function takeAnswers({ recorder }: Chat, at: Stamp, call: JsonObject): void {
  if (call.status === "error") return;
  const answers = asObject(parseObject(resultOf(call))?.answers);
  for (const [index, asked] of asObjects(asObject(call.args).questions).entries()) {
    const question = asString(asked.question) ?? "";
    const answer = asString(answers[index]);
    recorder.entry(
      { ...at, key: `${at.key}/${index}` },
      answer ? { kind: "answer", question, answers: [answer] } : { kind: "unanswered", question },
    );
  }
}

function takePlan({ recorder, state }: Chat, at: Stamp, call: JsonObject): void {
  if (call.status === "error") return;
  const { plan_filename, plan_path } = asObject(call.args);
  const name = win32.basename(asString(plan_filename ?? plan_path) ?? "");
  const text = state.plan?.name === name ? state.plan.text : name;
  const result = resultOf(call);
  const rejected = result.startsWith("Plan rejected");
  const verdict = rejected ? "rejected" : result.startsWith("Plan approved") ? "approved" : "undecided";
  recorder.entry(at, { kind: "plan", text, verdict });
  if (!rejected) return;

  const end = result.lastIndexOf("\n\nThe plan is stored at: ");
  const instruction = result.startsWith(FEEDBACK)
    ? result.slice(FEEDBACK.length, end < 0 ? undefined : end)
    : undefined;
  const rejection = { kind: "rejection", tool: "exit_plan_mode", target: text, instruction } as const;
  recorder.entry({ ...at, key: `${at.key}/rejection` }, rejection);
}

/** Stopping a turn cancels its calls too, with another reason. Gemini takes no instruction with a refusal. */
function takeRefusal({ recorder, state }: Chat, at: Stamp, call: JsonObject): void {
  const reason = resultOf(call);
  if (reason && !/User (?:denied|did not allow)/.test(reason)) return;
  const target = pathOf(call) ?? asString(asObject(call.args).command) ?? JSON.stringify(call.args ?? {});
  recorder.entry(at, { kind: "rejection", tool: asString(call.name) ?? "", target });
  state.progress = "rejected";
}

/** A command that fails is still a call that succeeded. Newer versions leave out an exit code of 0. */
function takeShellCall({ recorder }: Chat, at: Stamp, call: JsonObject): void {
  const { command, is_background, dir_path, directory } = asObject(call.args);
  const output = resultOf(call);
  const exitCode = [...output.slice(-500).matchAll(/^Exit Code: (\S+)/gm)].at(-1)?.[1];
  const unfinished = /^(?:<untrusted_context>\n)?Command (?:was |moved to background|is running)/.test(output);
  if (is_background === true || unfinished || (call.status === "error" && exitCode === undefined)) return;
  const succeeded = (exitCode ?? "0") === "0";
  recorder.shellCall(at, {
    command: asString(command) ?? "",
    cwd: asString(dir_path ?? directory),
    succeeded,
    output: () => output.replace(/^Output: /m, ""),
  });
}

function takeRead({ recorder }: Chat, at: Stamp, call: JsonObject): void {
  const path = pathOf(call) ?? asString(asObject(call.args).absolute_path);
  if (path && !OWN_FILE.test(path)) recorder.read(at, path);
}

function takeEdit({ recorder, state }: Chat, at: Stamp, call: JsonObject): void {
  const path = pathOf(call);
  if (path === undefined) return;
  if (!OWN_FILE.test(path)) recorder.edit(at, path);
  if (!path.endsWith(".md")) return;
  const text = asString(asObject(call.resultDisplay).newContent) ?? asString(asObject(call.args).content);
  if (text !== undefined) state.plan = { name: win32.basename(path), text };
}
