import { expect, test } from "vitest";
import { openHandoff } from "../../../support/editor-page";
import { DRAFT } from "../../../support/shop-handoff";
import { useEditor } from "../../../support/vscode";

const editor = useEditor();
const NAME = ".claude/HANDOFF.md";
const LINE = "Codes are case-insensitive.";

test("a typed citation clears the highlight and the diagnostic, and a save straight after has all of it", async () => {
  const { scratch, path, card, goToLine, keyboard, press } = await openHandoff(editor);
  const unreferenced = async () =>
    (await editor.diagnostics(path)).find(({ code }) => code === "unreferenced-id")?.message;
  await expect.poll(unreferenced).toMatch(/^4 of your statements/);
  await goToLine(LINE);
  await keyboard.type(" Cents only [d2].");
  await press("ControlOrMeta+s");
  await expect.poll(() => scratch.read(NAME)).toBe(DRAFT.replace(LINE, `${LINE} Cents only [d2].`));
  await expect.poll(() => card("d2").getAttribute("data-status")).toBe("referenced");
  await expect.poll(unreferenced).toMatch(/^3 of your statements/);
  await expect.poll(async () => (await editor.activeTab()).dirty).toBe(false);
});

test("an id is completed from the LOG, and hovering over it shows the item", async () => {
  const { frame, goToLine, keyboard, text } = await openHandoff(editor);
  await goToLine(LINE);
  await keyboard.type(" [r");
  await frame.getByRole("option", { name: /Keep the old endpoint/ }).click();
  await expect.poll(text).toContain(`${LINE} [r1]\n`);
  await frame.locator('.cm-content .chip[data-id="d1"]').hover();
  expect(await frame.getByRole("tooltip").innerText()).toContain("Add discount codes to the checkout.");
});

test("a byte order mark and CRLF line ends survive typing and actions", async () => {
  const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const { scratch, goToLine, keyboard, select, press } = await openHandoff(editor, { text: windows(DRAFT) });
  await goToLine(LINE);
  await keyboard.type("\n好 😀");
  await select("d4");
  await press("w");
  await keyboard.type("No content\n");
  await press("ControlOrMeta+s");
  const expected = DRAFT.replace(LINE, `${LINE}\n好 😀`).replace("- [d4] “ok”\n", "\n## Waived\n\n- [d4] No content\n");
  await expect.poll(() => scratch.read(NAME)).toBe(windows(expected));
});

test("undo takes back what was typed a moment before, from the keyboard or from VS Code's menu", async () => {
  const page = await openHandoff(editor);
  await page.goToLine(LINE);
  await page.keyboard.insertText(" One.");
  await page.press("ControlOrMeta+z");
  await page.frame.getByText(" One.").waitFor({ state: "detached" });
  await page.keyboard.insertText(" Two.");
  await expect.poll(page.text).toContain(`${LINE} Two.\n`);
  await editor.execute("undo");
  await page.frame.getByText(" Two.").waitFor({ state: "detached" });
  expect(await page.text()).toBe(DRAFT);
});

test("fast typing while another extension keeps editing the document loses nothing", async () => {
  const { path, frame, goToLine, keyboard, text } = await openHandoff(editor);
  const sentence = " The quick brown fox jumps over the lazy dog, again and again.".repeat(3);
  await goToLine(LINE);
  const agent = editor.host(async (vscode, path) => {
    const document = await vscode.workspace.openTextDocument(path);
    for (let done = 0; done < 25;) {
      const edit = new vscode.WorkspaceEdit();
      edit.insert(document.uri, document.lineAt(6).range.end, ` ${done}`);
      if (await vscode.workspace.applyEdit(edit)) done++;
      await new Promise((resolve) => setTimeout(resolve, 60));
    }
  }, path);
  await Promise.all([agent, keyboard.type(sentence, { delay: 8 })]);

  const counted = Array.from({ length: 25 }, (_, n) => ` ${n}`).join("");
  const expected = DRAFT.replace(LINE, LINE + sentence).replace("[d1].", `[d1].${counted}`);
  await expect.poll(text).toBe(expected);
  await expect.poll(async () => (await frame.locator(".cm-line").allTextContents()).join("\n")).toBe(expected);
});

test("a file that an agent rewrites on disk is merged with unsaved typing, and then saves with no conflict", async () => {
  const { scratch, goToLine, keyboard, press, text } = await openHandoff(editor);
  const version = (n) => `${DRAFT.replace("half done", `${n}0% done`)}\n## Extra Context\n\nVersion ${n}.\n`;
  let typed = "";
  await goToLine(LINE);
  for (const n of [7, 8, 9]) {
    await keyboard.type(` Before ${n}.`);
    await expect.poll(text).toContain(`Before ${n}.`);
    scratch.write({ [NAME]: version(n) });
    await keyboard.type(` While the agent writes version ${n} of it.`, { delay: 20 });
    typed += ` Before ${n}. While the agent writes version ${n} of it.`;
    await expect.poll(text).toBe(version(n).replace(LINE, LINE + typed));
  }
  await press("ControlOrMeta+s");
  await expect.poll(() => scratch.read(NAME)).toBe(version(9).replace(LINE, LINE + typed));
});

test("the editor opens at a given place, and Open as Text shows the same document", async () => {
  const crlf = DRAFT.replaceAll("\n", "\r\n");
  const { path, frame, keyboard, text } = await openHandoff(editor, { text: crlf });
  await editor.execute("handoff.openEditor", { file: path }, crlf.indexOf("Update the changelog"));
  await frame.locator(".cm-focused").waitFor();
  await keyboard.type("Do ");
  await expect.poll(text).toContain("### 2. Do Update the changelog");
  await editor.execute("workbench.action.files.save");
  await editor.palette("Handoff: Open as Text");
  await expect.poll(editor.activeTab).toEqual({ label: "HANDOFF.md", path, dirty: false });
});

test("words typed just before the tab is closed are kept as unsaved edits", async () => {
  const { goToLine, keyboard, text } = await openHandoff(editor);
  await goToLine(LINE);
  await keyboard.insertText(" Last words.");
  await editor.start("workbench.action.closeActiveEditor");
  await expect.poll(text).toContain(`${LINE} Last words.`);
  await expect.poll(editor.activeTab).toMatchObject({ label: "HANDOFF.md", dirty: true });
});
