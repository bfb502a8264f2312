import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { REPOSITORY } from "./scratch";

export const CLI = join(REPOSITORY, "dist", "cli.js");

/** Runs the built command on a scratch machine, with no terminal. `program` is what Node is given first. */
export function runCli(scratch, args, { cwd = scratch.project, input = "", variables = {}, program = [CLI] } = {}) {
  const child = spawn(process.execPath, [...program, ...args], { cwd, env: { ...scratch.variables, ...variables } });
  let stdout = "";
  let stderr = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
  child.stdin.on("error", () => undefined).end(input);
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code) => resolve({ code, stdout, stderr, json: () => JSON.parse(stdout) }));
  });
}

/** Runs the command with a shell's limit on the size of the files that it writes, in blocks of 512 bytes. */
export function runWithFileLimit(scratch, args, blocks, input = "") {
  const script = `trap '' XFSZ; ulimit -f ${blocks}; exec "$@"`;
  const options = { cwd: scratch.project, env: scratch.variables, encoding: "utf8", input };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", script, "sh", process.execPath, CLI, ...args], options);
  return { code: status, stdout, stderr };
}
