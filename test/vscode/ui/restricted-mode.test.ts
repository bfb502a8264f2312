import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addSample, SAMPLE_HANDOFF, saveNewest } from "../../support/sample";
import { useEditor } from "../../support/vscode";

const editor = useEditor({ trusted: false });

/** A saved sample, with stand-ins for git and Claude Code that leave a mark if they are ever run. */
async function openUntrusted() {
  const scratch = await editor.openProject(async (scratch) => {
    await addSample(scratch);
    await saveNewest(scratch);
    for (const name of ["git", "claude"]) {
      editor.addProgram(
        name,
        `require("fs").writeFileSync(${JSON.stringify(join(scratch.folder, `${name}.ran`))}, "")`,
      );
    }
  });
  expect(await editor.host((vscode) => vscode.workspace.isTrusted)).toBe(false);
  const ran = () => ["git", "claude"].filter((name) => existsSync(join(scratch.folder, `${name}.ran`)));
  return { scratch, ran, path: join(scratch.project, SAMPLE_HANDOFF) };
}

test("the tree, the handoff editor, diagnostics and Save work, and run no git", async () => {
  const { path, ran } = await openUntrusted();
  await editor.showTree();
  await editor.treeRow("0 of 7 referenced").click();
  await editor.webview('.card[data-status="unreferenced"]');
  await expect.poll(async () => (await editor.diagnostics(path)).map(({ code }) => code)).toContain("unreferenced-id");
  await editor.execute("handoff.save");
  await editor.notification("Saved").waitFor();
  expect(ran()).toEqual([]);
});

test("Resume reports, and offers only the clipboard though an agent is installed", async () => {
  const { ran } = await openUntrusted();
  await editor.execute("handoff.resume");
  const view = await editor.webview(".confirm");
  expect(await view.getByRole("option", { includeHidden: true }).allTextContents()).toEqual(["Copy to the clipboard"]);
  expect(ran()).toEqual([]);
});

test("setting up agents is refused with the reason", async () => {
  const { scratch } = await openUntrusted();
  await editor.start("handoff.setUpAgents");
  await editor.notification("turned off in Restricted Mode").waitFor();
  expect(existsSync(join(scratch.home, ".claude", "settings.json"))).toBe(false);
});

test("granting trust turns git on with no reload", async () => {
  const { ran } = await openUntrusted();
  await editor.execute("workbench.trust.manage");
  await editor.page
    .locator(".workspace-trust-editor")
    .getByRole("button", { name: /^Trust/ })
    .first()
    .click();
  await expect.poll(ran).toEqual(["git"]);
});
