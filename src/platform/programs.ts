import { spawn } from "node:child_process";
import { constants } from "node:fs";
import { access, readFile, stat } from "node:fs/promises";
import { dirname, extname, isAbsolute, join } from "node:path";
import type { Environment } from "./environment";
import { orNothing } from "./errors";

/** A program that starts with no shell, and the arguments that must come before any others. */
export interface Program {
  readonly path: string;
  readonly args: readonly string[];
}

/** An agent that is broken or logged out has failed by this time. */
export const START_MS = 2500;

type Machine = Pick<Environment, "platform" | "variables">;

/** The last path before `%*` in the shims of npm, pnpm and Yarn, where `dp0` stands for the shim's folder. */
const SHIM_TARGET = /"(%~dp0|%dp0%)?([^"%\r\n]{1,1000})" {1,9}%\*/;

/** Finds a command on the PATH. Relative entries are skipped, as they would find a cloned repository's own files. */
export async function findProgram(name: string, machine: Machine): Promise<Program | undefined> {
  for (const folder of searchPath(machine)) {
    const path = join(folder, machine.platform === "win32" ? `${name}.exe` : name);
    if (await isFile(path, constants.X_OK)) return { path, args: [] };
    const shimmed = machine.platform === "win32" && (await behindShim(join(folder, `${name}.cmd`), machine));
    if (shimmed) return shimmed;
  }
  return undefined;
}

function searchPath({ platform, variables }: Machine): string[] {
  const name = platform === "win32" ? Object.keys(variables).find((key) => key.toUpperCase() === "PATH") : "PATH";
  return (variables[name ?? "PATH"] ?? "")
    .split(platform === "win32" ? ";" : ":")
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => isAbsolute(folder));
}

/** Windows runs a `.cmd` file through cmd.exe, which interprets its arguments. So this starts what the shim would. */
async function behindShim(shim: string, machine: Machine): Promise<Program | undefined> {
  const [, beside, path = ""] = SHIM_TARGET.exec((await orNothing(readFile(shim, "utf8"))) ?? "") ?? [];
  const target = beside ? join(dirname(shim), ...path.split("\\")) : path;
  if (!isAbsolute(target) || !(await isFile(target, constants.R_OK))) return undefined;
  if (extname(target).toLowerCase() === ".exe") return { path: target, args: [] };
  if (![".js", ".mjs", ".cjs", ""].includes(extname(target))) return undefined;
  for (const folder of [dirname(shim), ...searchPath(machine)]) {
    const node = join(folder, "node.exe");
    if (await isFile(node, constants.X_OK)) return { path: node, args: [target] };
  }
  return undefined;
}

async function isFile(path: string, permission: number): Promise<boolean> {
  return (await orNothing(access(path, permission).then(() => stat(path))))?.isFile() ?? false;
}

export interface ProgramRun {
  readonly cwd: string;
  readonly variables: Environment["variables"];
  readonly input: string;
  /** Ends the program and all that it started. The promise is then rejected with the signal's reason. */
  readonly signal: AbortSignal;
}

const MOST_OUTPUT = 16 * 2 ** 20;

/** Runs a program to its end, with no shell. */
export function runProgram(
  { path, args }: Program,
  { cwd, variables, input, signal }: ProgramRun,
): Promise<{ readonly code: number | null; readonly stdout: string; readonly stderr: string }> {
  signal.throwIfAborted();
  const isWindows = process.platform === "win32";
  // In a process group of its own, it can be ended together with its children.
  const child = spawn(path, args, { cwd, env: variables, detached: !isWindows, windowsHide: true });
  const end = (): unknown =>
    orNothing(() => (isWindows || !child.pid ? child.kill() : process.kill(-child.pid, "SIGKILL")));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const)
    child[name]
      .setEncoding("utf8")
      .on("data", (text: string) => (output[name] = (output[name] + text).slice(-MOST_OUTPUT)));
  // A program that fails at once does not read its input, and its exit code tells why.
  child.stdin.on("error", () => undefined).end(input);
  signal.addEventListener("abort", end);
  return new Promise<number | null>((resolve, reject) => child.on("error", reject).on("close", resolve))
    .then((code) => ({ code, ...output }))
    .finally(() => {
      signal.removeEventListener("abort", end);
      signal.throwIfAborted();
    });
}
