import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { renderLog } from "../../../src/log/log-file";
import { directions, prd } from "../../support/prds";
import { addPrompt, addSample, SAMPLE_HANDOFF, saveNewest } from "../../support/sample";
import { REPOSITORY } from "../../support/scratch";
import { until, useEditor } from "../../support/vscode";

const editor = useEditor();

async function openDraft() {
  let transcript;
  const scratch = await editor.openProject(async (scratch) => {
    transcript = await addSample(scratch);
    await saveNewest(scratch);
  });
  const path = join(scratch.project, SAMPLE_HANDOFF);
  await editor.openText(path);
  const found = async (code) => (await editor.diagnostics(path)).filter((diagnostic) => diagnostic.code === code);
  await until(async () => (await found("unreferenced-id")).length > 0);
  return { scratch, transcript, path, found };
}

test("each finding is on the line where it can be fixed, and links to its entry in the manual", async () => {
  const { scratch, found } = await openDraft();
  const [finding] = await found("unreferenced-id");
  expect(finding).toMatchObject({ severity: "Warning", message: expect.stringMatching(/^7 of your statements/) });
  expect(scratch.read(SAMPLE_HANDOFF).split("\n")[finding.line - 1]).toContain("[d1]");

  const [, line] = /docs\/rules\.md#L(\d+)$/.exec(finding.link);
  const manual = readFileSync(join(REPOSITORY, "docs", "rules.md"), "utf8").split("\n");
  expect(manual[line - 1]).toMatch(/^#+ `?unreferenced-id/);
});

test("findings follow edits that are not saved", async () => {
  const { found } = await openDraft();
  await editor.host((vscode) =>
    vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(12, 0), "\nAs agreed in [d99].\n\n")),
  );
  await expect.poll(() => found("unknown-id")).toMatchObject([{ line: 14 }]);
  await editor.execute("workbench.action.files.revert");
  await expect.poll(() => found("unknown-id")).toEqual([]);
});

test("findings go when the handoff's last tab closes, and come back with the next", async () => {
  const { path, found } = await openDraft();
  await editor.documentText(path);
  await editor.execute("workbench.action.closeAllEditors");
  await expect.poll(() => editor.diagnostics(path)).toEqual([]);
  await editor.openText(path);
  await expect.poll(() => found("unreferenced-id")).toHaveLength(1);
});

test("a newer direction only says that the LOG is behind, until Refresh LOG brings it in", async () => {
  const { transcript, found } = await openDraft();
  const before = await found("unreferenced-id");
  addPrompt(transcript, "Staff codes never expire.");
  await expect.poll(() => found("log-behind")).toMatchObject([{ severity: "Information" }]);
  expect(await found("unreferenced-id")).toEqual(before);

  await editor.execute("handoff.refreshLog");
  await expect.poll(() => found("log-behind")).toEqual([]);
  expect((await found("unreferenced-id")).map(({ message }) => message).join()).toContain("Staff codes never expire");
});

test("findings follow the LOG when it is deleted behind the editor's back", async () => {
  const { scratch, found } = await openDraft();
  rmSync(join(scratch.project, ".claude", "ata"), { recursive: true });
  await expect.poll(() => found("unreferenced-id")).toEqual([]);
  expect(await found("step-field-missing")).not.toEqual([]);
});

test("a rule with very many findings lists the first and counts the rest", async () => {
  const { project } = await editor.openProject((scratch) =>
    scratch.write({ [SAMPLE_HANDOFF]: prd(), ".claude/ata/LOG-s1.md": renderLog("s1", directions(1500)) }),
  );
  const path = join(project, SAMPLE_HANDOFF);
  await editor.openText(path);
  await expect.poll(() => editor.diagnostics(path)).toHaveLength(201);
  expect((await editor.diagnostics(path)).at(-1)).toMatchObject({
    code: "unreferenced-id",
    severity: "Error",
    message: expect.stringContaining("from here on: 1300."),
  });
});

test("a handoff that cannot be checked says why, and other Markdown is left alone", async () => {
  const text = `# Notes\n\n${"> ".repeat(500)}deep\n`;
  const { project } = await editor.openProject((scratch) => scratch.write({ "HANDOFF.md": text, "notes.md": text }));
  await editor.openText(join(project, "notes.md"));
  await editor.openText(join(project, "HANDOFF.md"));
  await expect
    .poll(() => editor.diagnostics(join(project, "HANDOFF.md")))
    .toMatchObject([{ code: "too-deep", line: 1 }]);
  expect(await editor.diagnostics(join(project, "notes.md"))).toEqual([]);
});
