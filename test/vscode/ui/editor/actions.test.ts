import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { openHandoff } from "../../../support/editor-page";
import { CARRIED_OVER, COMPLETE, DRAFT } from "../../../support/shop-handoff";
import { useEditor } from "../../../support/vscode";

const editor = useEditor();
const QUOTE = "[d2] “Never store prices as floats.”";

test("each action on an item moves its quote out of Not Yet Filed, as one undo step", async () => {
  const page = await openHandoff(editor);
  const actions = [
    ["Standing Rules", () => page.press("p")],
    ["Ruled Out", () => page.press("r")],
    ["Next Steps", () => page.press("n")],
    ["Standing Rules", () => page.press("s")],
    ["Technical Details", () => page.press("f", "t", "e", "c", "Enter")],
    ["Ruled Out", () => page.button("Rule Out").click()],
    ["Standing Rules", () => page.card("d2").getByText("File under Standing Rules").click()],
  ];
  for (const [section, act] of actions) {
    await page.select("d2");
    await act();
    await expect.poll(() => page.section(section)).toContain(QUOTE);
    expect(await page.section("Not Yet Filed")).not.toContain("[d2]");
    expect(await page.card("d2").getAttribute("data-status")).toBe("referenced");
    expect(await page.card("r1").getAttribute("data-active")).toBe("true");
    await page.expectOneUndoStep(DRAFT);
    await page.card("d2").and(page.frame.locator('[data-status="unreferenced"]')).waitFor();
  }
});

test("a waiver needs a reason, and is counted apart", async () => {
  const page = await openHandoff(editor);
  await page.select("d4");
  await page.press("w", "Enter");
  expect(await page.frame.getByRole("alert").innerText()).toBe("A waiver needs a reason.");
  await page.keyboard.type("TBD");
  await page.button("Waive").click();
  expect(await page.frame.getByRole("alert").innerText()).toContain("“TBD” is not a reason.");
  await editor.screenshot("editor/waive-refused", editor.page.locator(".part.editor"));
  await page.press("Backspace", "Backspace", "Backspace");
  await page.keyboard.type("Only an acknowledgement");
  await page.button("Waive").click();
  await expect.poll(() => page.section("Waived")).toContain("- [d4] Only an acknowledgement");
  expect(await page.coverage()).toBe("1 of 5 referenced, 1 waived, 1 step incomplete");
  expect(await page.card("d4").innerText()).toContain("Waived: Only an acknowledgement");
  await page.expectOneUndoStep(DRAFT);
});

test("N twice on one item makes one step", async () => {
  const page = await openHandoff(editor, { text: COMPLETE });
  await page.select("d2");
  await page.press("n", "n");
  await page.frame.getByText("Already in the next steps: d2.").waitFor();
  await expect.poll(async () => (await page.text()).match(/^### /gm)).toHaveLength(2);
  await page.expectOneUndoStep(COMPLETE);
});

test("an action takes all the selected items, chosen by mouse or by key", async () => {
  const page = await openHandoff(editor);
  await page.select("a1");
  await page.select("r1", ["ControlOrMeta"]);
  await page.press("r");
  await expect.poll(() => page.section("Ruled Out")).toMatch(/\[a1\][^]*\[r1\]/);
  expect(await page.section("Not Yet Filed")).toContain("[d2]");
  await page.expectOneUndoStep(DRAFT);

  await page.select("a1");
  await page.press("Shift+ArrowDown", "End", "Space");
  await page.frame.getByText("3 selected").waitFor();
  await page.press("p");
  await expect.poll(() => page.section("Standing Rules")).toMatch(/\[a1\][^]*\[d2\][^]*\[d4\]/);
  await page.expectOneUndoStep(DRAFT);
});

test("File All as Suggested covers every item in one undo step, and redo brings it back", async () => {
  const page = await openHandoff(editor);
  await page.button("File All as Suggested").click();
  await expect.poll(page.text).not.toContain("Not Yet Filed");
  expect(await page.coverage()).toContain("5 of 5 referenced");
  const filed = await page.text();
  await page.expectOneUndoStep(DRAFT);
  await page.press("ControlOrMeta+Shift+z");
  await expect.poll(page.text).toBe(filed);
});

test("the coverage header leads from problem to problem, and a quick fix mends one", async () => {
  const page = await openHandoff(editor);
  const message = () => page.frame.locator(".problem-bar p").innerText();
  await page.frame.locator(".coverage").click();
  await expect.poll(message).toContain("Validate expiry");
  await page.press("ControlOrMeta+.");
  await page.keyboard.type("add\n");
  await expect.poll(page.text).toContain("- **Open decision:** {{");

  await page.press("F8");
  await page.keyboard.type("An expired code gives 422.");
  await expect.poll(page.text).toContain("- **Done when:** An expired code gives 422.\n");
  await page.press("F8", "F8", "F8");
  await expect.poll(() => page.card("d2").getAttribute("data-active")).toBe("true");
});

test("carried-over entries are kept or dropped, each in one undo step", async () => {
  const text = DRAFT + CARRIED_OVER;
  const page = await openHandoff(editor, { text });
  await page.select("d1");
  await page.press("4", "k");
  await expect.poll(() => page.section("Discussions and Decisions")).toContain("Coupons never stack [d1@0ddba115].");
  const kept = await page.text();
  await page.press("d");
  await expect.poll(page.text).not.toContain("Totals round half up.");
  await page.expectOneUndoStep(kept);

  await page.button("Keep All").click();
  await expect.poll(page.text).not.toContain("Carried Over");
  expect(await page.section("Findings & Gotchas")).toContain("The sandbox resets nightly.");
  await page.expectOneUndoStep(kept);
  await page.showView("Carried Over");
  await page.button("Drop All").click();
  await expect.poll(page.text).not.toMatch(/Carried Over|sandbox/);
});

test("selected items become a side task", async () => {
  const page = await openHandoff(editor);
  await page.select("d2");
  await page.press("Shift+ArrowDown", "t");
  await editor.answer(/side task/i, "Audit the prices");
  await expect.poll(async () => (await editor.activeTab()).path).toMatch(/audit-the-prices\.md$/);
  const { path } = await editor.activeTab();
  expect(existsSync(path)).toBe(true);
  expect(await editor.documentText(path)).toContain("Picked: d2, r1");
});
