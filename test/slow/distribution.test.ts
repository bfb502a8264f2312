import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { version } from "../../package.json";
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
    /^(?:package\.json|README\.md|CHANGELOG\.md|LICENSE|dist\/(?:cli|(?:cli|hooks|mcp|shared)-\w+)\.js|dist\/THIRD.*|docs\/[\w-]+\.md|l10n\/.*)$/;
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

test("a release takes its address and its name as input, and its README needs no file beside it", async () => {
  const scratch = createScratch();
  const checkout = copyCheckout(join(scratch.folder, "checkout"), { dependencies: true });
  const address = "https://example.invalid/team/handoff";
  await npm(scratch, checkout, `run package -- --repository ${address}.git --publisher team --npm-name team-handoff`);
  const tarball = join(checkout, `team-handoff-${version}.tgz`);
  const read = (name) => execFileSync("tar", ["-xOf", tarball, `package/${name}`], { encoding: "utf8" });
  expect(JSON.parse(read("package.json"))).toMatchObject({ publisher: "team", homepage: address });
  expect(read("README.md")).toContain(`(${address}/raw/HEAD/media/screenshot.png)`);
  expect(read("README.md")).toContain(`(${address}/blob/HEAD/docs/usage.md)`);
  expect(read("README.md")).not.toMatch(/\]\((?!https:|#)/);
  expect(await installAndSave(scratch, tarball)).toContain("Keep every amount in integer cents");
});
