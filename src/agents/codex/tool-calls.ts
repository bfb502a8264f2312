import { asNumber, asObject, asObjects, asString, type JsonObject, parseObject } from "../../platform/fields";
import type { Task } from "../../sessions/session";
import { patchPaths } from "../../sessions/work/patch-paths";
import { absolutePath, commandLine, recordEdits, rejectAction } from "./actions";
import { callsInScript, type ScriptCall } from "./code-mode";
import { ask, takeAnswers } from "./questions";
import { type Action, type Rollout, stamp, textOf } from "./rollout";

const SHELL_TOOLS = new Set(["shell", "shell_command", "exec_command", "local_shell", "container.exec"]);
const MOST_OPEN_CALLS = 50;
/** Status lines come before a command's own output, which may hold anything. */
const HEAD_LENGTH = 300;
const REJECTED = /^(?:Script (?:failed|error)[^]{0,120})?(?:exec command |patch )?rejected by user/;
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)/m;
const STILL_RUNNING = /^(?:Process running with session|Script running with cell) ID (\w+)/m;

/** A tool call as the model made it. Plans and questions are only here; so are commands and patches in older files. */
export function takeToolCall(rollout: Rollout, call: JsonObject): void {
  const { recorder, state } = rollout;
  recorder.activity();
  const id = asString(call.call_id) ?? asString(call.id) ?? "";
  const actions: Action[] = [];
  for (const [index, { name, argument }] of callsIn(call).entries()) {
    const input = asObject(argument);
    if (name === "update_plan") takePlanUpdate(rollout, `${id}/plan/${index}`, input);
    else if (name.startsWith("request_user_input")) ask(rollout, id, input);
    else if (name.includes("spawn_agent")) state.spawned = true;
    else if (name === "write_stdin" || name === "wait") followProcess(rollout, id, input.session_id ?? input.cell_id);
    else actions.push(...actionsOf(rollout, name, argument));
  }
  if (actions.length > 0) state.calls = [...state.calls.slice(-MOST_OPEN_CALLS), { id, actions, ts: rollout.ts }];
}

function callsIn(call: JsonObject): ScriptCall[] {
  if (call.type === "local_shell_call") return [{ name: "local_shell", argument: call.action }];
  const name = asString(call.name) ?? "";
  if (call.type !== "custom_tool_call") return [{ name, argument: parseObject(asString(call.arguments)) }];
  return name === "exec" ? callsInScript(asString(call.input) ?? "") : [{ name, argument: call.input }];
}

/** A plan that is partly computed is skipped whole, or its other steps would count as deleted. */
function takePlanUpdate(rollout: Rollout, key: string, { plan }: JsonObject): void {
  const tasks = asObjects(plan).flatMap(({ step, status }, index): Task[] => {
    const known = status === "completed" || status === "in_progress" ? status : "pending";
    return typeof step === "string" ? [{ id: String(index + 1), subject: step, status: known }] : [];
  });
  if (Array.isArray(plan) && plan.length === tasks.length) rollout.recorder.taskList(stamp(rollout, key), tasks);
}

function actionsOf(rollout: Rollout, name: string, argument: unknown): Action[] {
  const input = asObject(argument);
  const patched = (patch: string): Action[] => [
    { paths: patchPaths(patch).map((path) => absolutePath(rollout, path, asString(input.workdir))) },
  ];
  if (name === "apply_patch") return patched(asString(argument) ?? asString(input.input) ?? "");
  if (!SHELL_TOOLS.has(name)) return [];
  const given = input.cmd ?? input.command;
  if (Array.isArray(given) && given[0] === "apply_patch") return patched(asString(given[1]) ?? "");
  const command = commandLine(given);
  return command.startsWith("apply_patch")
    ? patched(command)
    : [{ command, cwd: absolutePath(rollout, asString(input.workdir) ?? ".") }];
}

/** A long command's exit code comes in the output of a later call that polls it. */
function followProcess({ state }: Rollout, id: string, target: unknown): void {
  const process = asString(target) ?? String(asNumber(target));
  state.calls = state.calls.map((call) => (call.process === process ? { ...call, id } : call));
}

export function takeToolOutput(rollout: Rollout, row: JsonObject): void {
  const { state } = rollout;
  const id = asString(row.call_id) ?? "";
  const output = (): string => textOf(row.output, "\n");
  takeAnswers(rollout, id, output);

  const call = state.calls.find((open) => open.id === id);
  state.calls = state.calls.filter((open) => open !== call);
  const { commands, patches } = state.reported;
  const actions = call?.actions.filter((action) => !("command" in action ? commands : patches)) ?? [];
  if (actions.length === 0) return;

  const text = output();
  const process = STILL_RUNNING.exec(text.slice(0, HEAD_LENGTH))?.[1];
  if (process === undefined) settle(rollout, id, actions, text);
  else state.calls.push({ id, actions, process });
}

/** A process that outlived its call was left running on purpose. */
export function leaveUnfinished({ recorder, state }: Pick<Rollout, "recorder" | "state">): void {
  const call = state.calls.findLast(({ process }) => process === undefined);
  const action = call?.actions.at(-1);
  if (!action) return;
  const [tool, target] =
    "command" in action ? ["exec_command", action.command] : ["apply_patch", action.paths.join(", ")];
  recorder.unfinished({ tool, target, ts: call?.ts });
}

function settle(rollout: Rollout, id: string, actions: readonly Action[], text: string): void {
  const head = text.slice(0, HEAD_LENGTH);
  const results = resultsIn(text);
  const commands = actions.filter((action) => "command" in action);
  for (const [index, action] of actions.entries()) {
    const key = index === 0 ? id : `${id}/${index}`;
    if (REJECTED.test(head)) {
      rejectAction(rollout, key, action);
    } else if ("paths" in action) {
      const applied = head.startsWith("Script completed") || text.includes("Success. Updated the following files");
      if (applied) recordEdits(rollout, key, action.paths);
    } else {
      // A script need not print every result, and then none can be told from another.
      const result = results.length === commands.length ? results[commands.indexOf(action)] : undefined;
      if (!result) continue;
      const call = { ...action, succeeded: result.exitCode === 0, output: () => result.output };
      rollout.recorder.shellCall(stamp(rollout, key), call);
    }
  }
}

/** Output is plain text under status lines, one JSON object, or one for each command that a script printed. */
function resultsIn(text: string): { exitCode: number; output: string }[] {
  const stated = EXIT_CODE.exec(text.slice(0, HEAD_LENGTH))?.[1];
  if (stated !== undefined) return [{ exitCode: Number(stated), output: text }];
  return text.split("\n").flatMap((line) => {
    const result = line.startsWith("{") ? parseObject(line) : undefined;
    const exitCode = asNumber(result?.exit_code ?? asObject(result?.metadata).exit_code);
    return exitCode === undefined ? [] : [{ exitCode, output: asString(result?.output) ?? "" }];
  });
}
