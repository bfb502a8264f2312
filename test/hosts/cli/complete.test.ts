import { chmodSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../support/cli";
import { createProject, PRD, startSession } from "../../support/saving";
import { writeTree } from "../../support/scratch";

/** A saved draft, on a machine whose only client is a script. */
async function withClient(script) {
  const scratch = createProject();
  const bin = join(scratch.folder, "bin");
  writeTree(bin, { [script ? "claude" : "other"]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(bin, script ? "claude" : "other"), 0o755);
  await startSession(scratch).say("Keep prices in cents").edit("a.js").save();
  const run = (...args) =>
    runCli(scratch, ["complete", ...args], {
      variables: { PATH: script ? `${bin}:${dirname(process.execPath)}` : bin },
    });
  return { scratch, run, draft: scratch.read(PRD) };
}

test.each([
  ["", "is not installed"],
  ["echo 'Not logged in · Please run /login'; exit 1", "is not logged in"],
  ["echo 'You have hit your usage limit' >&2; exit 1", "quota of Claude Code has run out"],
  ["echo \"error: unknown option '--safe-mode'\" >&2; exit 1", "too old"],
  ["echo Sorry.", "did not reply with a whole handoff"],
])("a client that runs %j is reported with the cause", async (script, cause) => {
  const { scratch, run, draft } = await withClient(script);
  expect(await run("--yes")).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(scratch.read(PRD)).toBe(draft);
});

test("with no terminal it needs --yes, and a dry run prints the worksheet", async () => {
  const { run } = await withClient("exit 9");
  expect(await run()).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/about \d+ tokens, go to the model of Claude Code[^]*--yes/),
  });
  expect(await run("--dry-run")).toMatchObject({ code: 0, stdout: expect.stringContaining("Keep prices in cents") });
});
