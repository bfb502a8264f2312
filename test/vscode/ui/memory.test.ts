import { join } from "node:path";
import { expect, test } from "vitest";
import { addSample, SAMPLE_HANDOFF, saveNewest } from "../../support/sample";
import { useEditor } from "../../support/vscode";

const editor = useEditor();

const openSaved = () => editor.openProject((scratch) => addSample(scratch).then(() => saveNewest(scratch)));
const resultRow = (text) => editor.quickInput.locator(".monaco-list-row", { hasText: text }).first();

async function search(words) {
  await editor.palette("Handoff: Search Sessions");
  await editor.quickInput.getByPlaceholder("Type words").fill(words);
}

async function press(row, name) {
  await row.hover();
  await row.getByRole("button", { name }).click();
}

test("search finds a word's other forms, opens the turn in its LOG, and cites it", async () => {
  const scratch = await openSaved();
  await search("rounding billing");
  await resultRow("the billing team owns it").waitFor();
  await editor.screenshot("memory/search");
  await editor.page.keyboard.press("Enter");
  const lineAtCursor = () =>
    editor.host(({ window: { activeTextEditor: open } }) => open?.document.lineAt(open.selection.start.line).text);
  await expect.poll(lineAtCursor).toContain("[r1]");

  await search("failover");
  await press(resultRow("No Redis"), "Cite in the Handoff");
  await expect
    .poll(() => editor.documentText(join(scratch.project, SAMPLE_HANDOFF)))
    .toMatch(/No Redis[^]*## Not Yet Filed/);
});

test("Why Was This Changed? lists what was said in the turns that edited the file", async () => {
  const { project } = await openSaved();
  await editor.openText(join(project, "apps", "checkout", "test", "expiry.test.js"));
  await editor.palette("Handoff: Why Was This Changed?");
  expect(await editor.quickPickRows("Why expiry.test.js was changed")).toEqual([
    expect.stringContaining("midnight in Lisbon"),
  ]);
});

test("a rule is pinned and retired, and a step is ticked and dropped, in the tree", async () => {
  const scratch = await openSaved();
  await editor.showTree();
  // The coverage is the last row to come, and moves those below it.
  await editor.treeRow("0 of 7 referenced").waitFor();
  await press(editor.treeRow(/^Rules/), "Pin a Rule");
  await editor.answer("A rule that every later session must keep", "Never ship on a Friday.");
  await editor.treeRow(/^Rules\s*1/).click();
  await editor.treeRow("Never ship on a Friday.").waitFor();
  await editor.screenshot("memory/tree");
  await press(editor.treeRow("Never ship on a Friday."), "Retire a Rule");
  await editor.treeRow(/^Rules\s*0/).waitFor();

  await press(editor.treeRow(/^Reject expired codes/), "Mark as Done");
  await editor.treeRow(/^Reject expired codes/).waitFor({ state: "detached" });
  await press(editor.treeRow(/^Add the code field/), "Drop Step");
  await expect.poll(() => scratch.read(SAMPLE_HANDOFF)).not.toContain("Add the code field");
  expect(scratch.read(SAMPLE_HANDOFF)).toContain("Reject expired codes");
});
