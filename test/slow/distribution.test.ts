import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { commandLine, findExecutable } from "../../scripts/editor/executables.mjs";
import { copyCheckout, npm } from "../support/checkout";
import { addSample, SAMPLE_HANDOFF } from "../support/sample";
import { createScratch } from "../support/scratch";

/** Installs the command as a user would, and saves the sample session with it. */
async function installAndSave(scratch, source) {
  const prefix = join(scratch.folder, "global");
  await npm(scratch, scratch.folder, `install --global --prefix "${prefix}" "${source}"`);
  await addSample(scratch);
  const { program, words, shell } = commandLine(findExecutable(["handoff"], [join(prefix, "bin"), prefix]), ["save"]);
  execFileSync(program, words, { cwd: scratch.project, env: scratch.variables, shell });
  return scratch.read(SAMPLE_HANDOFF);
}

test("the command installs from npm pack, with nothing stray, and saves a handoff", async () => {
  const scratch = createScratch();
  const checkout = copyCheckout(join(scratch.folder, "checkout"), { dependencies: true });
  const [{ filename, files }] = JSON.parse(await npm(scratch, checkout, "pack --json"));

  const paths = files.map(({ path }) => path);
  const expected =
    /^(?:package\.json|README\.md|LICENSE|dist\/(?:cli|(?:cli|hooks|mcp|shared)-\w+)\.js|dist\/THIRD.*|docs\/[\w-]+\.md|l10n\/.*)$/;
  expect(paths.filter((path) => !expected.test(path))).toEqual([]);
  expect(paths).toContain("dist/THIRD-PARTY-NOTICES.txt");
  expect(paths).toEqual(expect.arrayContaining(["l10n/bundle.l10n.pt-br.json", "l10n/bundle.l10n.zh-cn.json"]));
  expect(await installAndSave(scratch, join(checkout, filename))).toContain("Keep every amount in integer cents");
});

test("the command installs from a local git URL and saves a handoff", async () => {
  const scratch = createScratch();
  const checkout = copyCheckout(join(scratch.folder, "checkout"), { dependencies: false });
  scratch.commit({}, "Release", checkout);
  expect(await installAndSave(scratch, `git+${pathToFileURL(checkout)}`)).toContain(
    "Keep every amount in integer cents",
  );
});
