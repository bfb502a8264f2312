// The extension's worker thread, as it is built.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Background } from "../../../src/hosts/extension/background/background";
import { prd } from "../../support/prds";
import { readJson } from "../../support/saving";
import { createScratch, REPOSITORY } from "../../support/scratch";

function start(translations) {
  const options = { trusted: false, extraSessionFolders: [] };
  const background = new Background(join(REPOSITORY, "dist", "worker.js"), options, translations);
  onTestFinished(() => background.dispose());
  return background;
}

test("problems are worded in the editor's language", async () => {
  const bundle = readJson(join(REPOSITORY, "l10n", "bundle.l10n.pt-br.json"));
  const path = join(createScratch().project, "HANDOFF.md");
  const { problems } = await start(bundle).run("judgeHandoff", {
    key: "one",
    path,
    text: prd({ decisions: "{{why}}" }),
  });
  expect(problems).toMatchObject([
    { code: "placeholder", message: bundle["This placeholder has not been filled in. Replace it or remove it."] },
  ]);
});

test("a job that comes after the shutdown is cancelled, and starts no thread", async () => {
  const background = start();
  background.dispose();
  await expect(background.run("forgetHandoff", "one")).rejects.toMatchObject({ name: "AbortError" });
});
