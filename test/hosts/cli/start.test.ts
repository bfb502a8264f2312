import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyCheckout } from "../../support/checkout";
import { createScratch } from "../../support/scratch";

// Only Linux can be without a display. Elsewhere the script would open the developer's own editor.
test.runIf(process.platform === "linux").each([
  ["no display and no code-server", false, {}, /^VS Code needs a display\./],
  ["a port that is no number", true, { PORT: "http" }, /^PORT is http, which is not a port number\./],
])("npm start with %s says so, and downloads nothing", (_, hasServer, variables, sentence) => {
  const scratch = createScratch();
  const script = join(copyCheckout(join(scratch.folder, "clone"), { dependencies: true }), "scripts", "start.mjs");
  const programs = join(scratch.folder, "bin");
  mkdirSync(programs);
  if (hasServer) writeFileSync(join(programs, "code-server"), "", { mode: 0o755 });
  const env = { ...scratch.variables, PATH: programs, ...variables };
  const { status, stderr } = spawnSync(process.execPath, [script], { env, encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(sentence) });
  expect(existsSync(join(scratch.home, ".cache", "handoff-dev"))).toBe(false);
});
