import { fileURLToPath } from "node:url";
import { orNothing } from "../../platform/errors";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../platform/fields";
import { rulesFor } from "../../platform/paths";
import { type Action, isTwin, record, type Rollout, stamp } from "./rollout";

const SHELL_FLAG = /^(?:-l?c|-command|\/c)$/i;

/** A command line, or the script that an argument list hands to a shell. */
export function commandLine(command: unknown): string {
  const words = asArray(command).flatMap((word) => asString(word) ?? []);
  const script = SHELL_FLAG.test(words.at(-2) ?? "") && words[0] !== "git" ? words.at(-1) : undefined;
  const quoted = (): string => words.map((word) => (/\s/.test(word) ? JSON.stringify(word) : word)).join(" ");
  return asString(command) ?? script ?? quoted();
}

export function absolutePath({ state }: Rollout, path: string, folder = ""): string {
  return state.cwd ? rulesFor(state.cwd).resolve(state.cwd, folder, path) : path;
}

/** Codex has no field for an instruction: what the user says instead is the next prompt. */
export function reject(rollout: Rollout, key: string, tool: string, target: string): void {
  rollout.state.justRejected = true;
  record(rollout, key, { kind: "rejection", tool, target });
}

export function rejectAction(rollout: Rollout, key: string, action: Action): void {
  if ("command" in action) reject(rollout, key, "exec_command", action.command);
  else reject(rollout, key, "apply_patch", action.paths.join(", "));
}

/** A `CommandExecution` item, or the `exec_command_end` event that came before it. */
export function takeCommand(rollout: Rollout, key: string, item: JsonObject): void {
  const command = commandLine(item.command);
  if (item.source !== "user_shell") rollout.state.reported.commands = true;
  else if (!isTwin(rollout, "shell item", command)) record(rollout, key, { kind: "shell", text: command });

  const exitCode = asNumber(item.exit_code);
  if (item.status === "declined") {
    rejectAction(rollout, key, { command });
  } else if (exitCode !== undefined) {
    const output = (): string => asString(item.aggregated_output) ?? asString(item.stdout) ?? "";
    rollout.recorder.shellCall(stamp(rollout, key), {
      command,
      cwd: folderOf(item.cwd),
      succeeded: exitCode === 0,
      output,
    });
  }
}

/** Newer versions give the folder as a URL. */
function folderOf(cwd: unknown): string | undefined {
  const folder = asString(cwd);
  return folder?.startsWith("file:") ? orNothing(() => fileURLToPath(folder)) : folder;
}

/** A `FileChange` item, or the `patch_apply_end` event that came before it. */
export function takeFileChange(rollout: Rollout, key: string, item: JsonObject): void {
  rollout.state.reported.patches = true;
  const paths = Object.entries(asObject(item.changes))
    .flatMap(([path, change]) => [path, asString(asObject(change).move_path) ?? []].flat())
    .map((path) => absolutePath(rollout, path))
    .sort();
  if (item.status === "declined") rejectAction(rollout, key, { paths });
  else if (item.status !== "failed" && item.success !== false) recordEdits(rollout, key, paths);
}

export function recordEdits(rollout: Rollout, key: string, paths: readonly string[]): void {
  for (const path of paths) {
    if (!/[\\/]\.codex[\\/]memories[\\/]/.test(path)) rollout.recorder.edit(stamp(rollout, key), path);
  }
}

export function takeMcpCall(rollout: Rollout, key: string, item: JsonObject): void {
  const tool = [item.server, item.tool].map(asString).join(".");
  const title = asString(asObject(item.arguments).title) ?? "";
  if (/^user (?:rejected|cancelled)/.test(asString(asObject(item.error).message) ?? ""))
    reject(rollout, key, tool, JSON.stringify(item.arguments ?? {}));
  else if (!item.error)
    rollout.recorder.toolResult(stamp(rollout, key), tool, title, () => JSON.stringify(item.result ?? ""));
}
