import { constants } from "node:fs";
import { access, readFile, stat } from "node:fs/promises";
import { dirname, extname, isAbsolute, join } from "node:path";
import type { Environment } from "../../../platform/environment";
import { orNothing } from "../../../platform/errors";

/** A program that starts with no shell, and the arguments that must come before any others. */
export interface Program {
  readonly path: string;
  readonly args: readonly string[];
}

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
