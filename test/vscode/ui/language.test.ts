import { join } from "node:path";
import { expect, test } from "vitest";
import { renderLog } from "../../../src/log/log-file";
import { item, prd } from "../../support/prds";
import { useEditor } from "../../support/vscode";
import { readySuggestions } from "../../support/vscode/suggestions";

const editor = useEditor();

test("an id is cited by typing a word of its item, shows that item, and the lens opens it side by side", async () => {
  const items = [item("d1", "Store prices in cents"), item("a1", { question: "Which database?", answer: "SQLite" })];
  const scratch = await editor.openProject((made) =>
    made.commit({
      ".claude/HANDOFF.md": prd({ more: "## Extra Context" }),
      ".claude/ata/LOG-s1.md": renderLog("s1", items),
    }),
  );
  const path = join(scratch.project, ".claude", "HANDOFF.md");
  const { page } = editor;
  await editor.openText(path);
  await readySuggestions(editor, path);
  await page.getByText("0 of 2 referenced").waitFor();

  await editor.execute("cursorBottom");
  await page.keyboard.type("[", { delay: 500 });
  await page.keyboard.press("Enter");
  await expect.poll(() => editor.documentText(path)).toMatch(/\[\n\s*\]?$/);
  await editor.execute("workbench.action.files.revert");
  await editor.execute("cursorBottom");
  await page.keyboard.type("One file is enough [data");
  await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "Which database?" }).waitFor();
  await page.keyboard.press("Enter");
  await expect.poll(() => editor.documentText(path)).toMatch(/One file is enough \[a1\]$/);
  await page.getByText("1 of 2 referenced").waitFor();

  await editor.execute("cursorMove", { to: "left", value: 2 });
  await editor.execute("editor.action.showHover");
  await page.locator(".monaco-hover", { hasText: "Answer: SQLite" }).waitFor();
  await editor.screenshot("text-editor-hover");

  await page.getByText("Open side by side with the LOG").click();
  await expect.poll(() => editor.activeTab()).toMatchObject({ viewType: "handoff.editor" });
});
