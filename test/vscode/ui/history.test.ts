import { join } from "node:path";
import { expect, test } from "vitest";
import { PRD, startSession } from "../../support/saving";
import { useEditor } from "../../support/vscode";

const editor = useEditor();

async function openWithHistory() {
  const scratch = await editor.openProject(async (scratch) => {
    scratch.commit({});
    const session = startSession(scratch).say("Add discount codes").edit("a.js");
    await session.save();
    await session.say("Codes never stack").save();
  });
  return { scratch, file: join(scratch.project, PRD) };
}

test("an earlier version opens in a diff against the handoff as it is now", async () => {
  const { file } = await openWithHistory();
  await editor.start("handoff.compareVersion", { file });
  await editor.quickPickRows("Pick the version to compare with");
  await editor.pick("Add discount codes");
  const sides = () =>
    editor.host(async (vscode) => {
      const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
      if (!(input instanceof vscode.TabInputTextDiff)) return [];
      const documents = await Promise.all(
        [input.original, input.modified].map((uri) => vscode.workspace.openTextDocument(uri)),
      );
      return documents.map((document) => document.getText().match(/^- \[d\d\]/gm).length);
    });
  await expect.poll(sides).toEqual([1, 2]);
  await editor.page.locator(".monaco-diff-editor .line-insert").first().waitFor({ state: "attached" });
  await editor.screenshot("history-diff");
});

test("a restore keeps what was typed and not yet saved, and Undo brings it back", async () => {
  const { scratch, file } = await openWithHistory();
  await editor.openText(file);
  await editor.host((vscode) =>
    vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(7, 0), "Typed just now.\n")),
  );
  await editor.start("handoff.restoreVersion", { file });
  await editor.quickPickRows("Pick the version to restore");
  await editor.pick("Add discount codes");
  await editor.notification("Restored HANDOFF.md").waitFor();
  expect(scratch.read(PRD)).not.toMatch(/never stack|Typed just now/);

  await editor.notification("Restored HANDOFF.md").getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => scratch.read(PRD)).toMatch(/Typed just now[^]*never stack/);
});
