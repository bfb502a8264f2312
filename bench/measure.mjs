import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";

export const CLI = join(import.meta.dirname, "..", "dist", "cli.js");
const PEAK_MEMORY = join(import.meta.dirname, "peak-memory.cjs");

/** A home, a state folder and a git repository in `folder`, so that nothing of the real machine is read. */
export function createMachine(folder) {
  const [home, state, project] = ["home", "state", "shop"].map((name) => join(folder, name));
  for (const path of [home, project]) mkdirSync(path, { recursive: true });
  const { PATH, SystemRoot } = process.env;
  const variables = { PATH, SystemRoot, HOME: home, USERPROFILE: home, HANDOFF_HOME: state };
  execFileSync("git", ["init", "-q"], { cwd: project, env: variables });
  return { home, state, project, variables };
}

/** Runs Node on a machine. The time is that of the whole process, and the memory its peak resident size. */
export function timeNode(machine, args, input = "") {
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--require", PEAK_MEMORY, ...args], {
    cwd: machine.project,
    env: machine.variables,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const ms = performance.now() - started;
  const [, stdout, stderr, kibibytes] = output;
  if (status !== 0) throw new Error(`node ${args.join(" ")} exited with ${status}: ${stderr}`);
  return { ms, mebibytes: Number(kibibytes) / 1024, stdout };
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}
