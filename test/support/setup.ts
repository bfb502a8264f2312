// Runs before every test file: no test can reach the machine's own home, agent folders or git settings.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";
import { scratchVariables } from "./scratch";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "handoff-test-")));
const variables = scratchVariables(folder);
for (const name of Object.keys(process.env)) {
  if (/^(?:CLAUDE|ANTHROPIC|CODEX|OPENAI|GEMINI|COPILOT|XDG_|GIT_)/.test(name)) delete process.env[name];
}
const originalTemp = process.env.TMPDIR;
Object.assign(process.env, variables);

afterAll(() => {
  if (originalTemp === undefined) delete process.env.TMPDIR;
  else process.env.TMPDIR = originalTemp;
  rmSync(folder, { recursive: true, force: true });
});

fc.configureGlobal({ seed: Number(process.env.HANDOFF_TEST_SEED ?? 1), numRuns: 200 });
