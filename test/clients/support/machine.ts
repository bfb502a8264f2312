import { spawn } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { runCli } from "../../support/cli";
import { createScratch } from "../../support/scratch";
import { startModel } from "./model";

export const FIRST_DIRECTION = "Add discount codes. Keep prices in integer cents, never floats.";

/** A scratch machine with a repository and a scripted model. Its state folder has a space and a quote in its path. */
export async function createMachine() {
  const scratch = createScratch();
  scratch.variables.HANDOFF_HOME = join(scratch.folder, "Ana's state");
  scratch.commit({ "README.md": "A shop.\n" });
  const handoff = async (...args) => {
    const result = await runCli(scratch, [...args, "--json"]);
    expect(result.code, result.stdout + result.stderr).toBe(0);
    return result.json();
  };
  const prd = join(scratch.project, ".claude", "HANDOFF.md");
  return { ...scratch, handoff, prd, model: await startModel() };
}

/** Starts a pinned client with only the scratch machine's variables. It and its children end with the test. */
export function startClient(machine, program, args, variables) {
  const path = JSON.parse(process.env.HANDOFF_TEST_CLIENTS ?? "{}")[program];
  if (!path) throw new Error("Run these tests with `npm run test:agents`, which installs the clients.");
  const child = spawn(path, args, {
    cwd: machine.project,
    env: { ...machine.variables, ...variables },
    detached: true,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  onTestFinished(() => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
  });
  const finished = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code) => {
      if (code === 0) resolve(output);
      else reject(new Error(`${program} exited with ${code}:\n${output.slice(-4_000)}`));
    });
  });
  return { child, finished };
}

export function runClient(machine, program, args, variables) {
  const { child, finished } = startClient(machine, program, args, variables);
  child.stdin.end();
  return finished;
}

/** The draft's header, and a body that deals with every id in `ids`. */
export function completePrd(draft, ids) {
  const header = draft.slice(0, draft.indexOf("\n## "));
  return `${header}
## Summary

Discount codes work in the cart.

## Standing Rules

- Every price is an integer number of cents, because floats drift ${ids.map((id) => `[${id}]`).join("")}.

## Next Steps

### 1. Mention the codes in the changelog (trivial)
`;
}
