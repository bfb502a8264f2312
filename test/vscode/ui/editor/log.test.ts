import { expect, test } from "vitest";
import { openHandoff } from "../../../support/editor-page";
import { CARRIED_OVER, DRAFT, HEADER, ITEMS, logFiles, logItem } from "../../../support/shop-handoff";
import { useEditor } from "../../../support/vscode";

const editor = useEditor();

test("cards show the kind, source, Markdown, answers, rejections, retractions and compactions", async () => {
  const { card, coverage, select, press } = await openHandoff(editor);
  await select("d1");
  await press("ArrowRight");
  expect(await coverage()).toBe("1 of 5 referenced, 1 step incomplete");
  expect(await card("x1").locator("strong").innerText()).toBe("tests first");
  expect(await card("a1").innerText()).toMatch(/Question\s+Before or after tax\?\s+Answer\s+Before tax\s+Notes/);
  expect(await card("r1").innerText()).toMatch(/Rejection\s+reviewer\s+Mar 2.*Rejected\s+Bash: rm src\/legacy.ts/s);
  expect(await card("c1").innerText()).toContain("Context compacted");
  expect(await card("d2").getAttribute("data-status")).toBe("unreferenced");
  await select("r1");
  await press("ArrowRight");
  expect(await card("d3").innerText()).toContain("Retracted");
});

test("a long item is folded until it is opened, by mouse or by key", async () => {
  const { card, press } = await openHandoff(editor);
  expect(await card("p1").innerText()).not.toContain("Plan line 30");
  await card("p1").getByText("Show More").click();
  await card("p1").getByText("Plan line 30").waitFor();
  await press("ArrowLeft");
  await card("p1").getByText("Plan line 30").waitFor({ state: "detached" });
});

test("search, the kind filter and unreferenced-only narrow the list", async () => {
  const { frame, card, cardIds, select, press, keyboard } = await openHandoff(editor);
  await select("d1");
  await press("/");
  await keyboard.type("LINE 29");
  await expect.poll(cardIds).toEqual(["p1"]);
  expect(await card("p1").locator("mark").allInnerTexts()).toContain("line");

  await press("Escape", "u");
  await expect.poll(cardIds).toEqual(["a1", "d2", "r1", "d4"]);
  await frame.getByRole("combobox", { name: "Kind of item" }).click();
  await frame.getByRole("option", { name: "Rejection" }).click();
  await expect.poll(cardIds).toEqual(["r1"]);
});

test("an id clicked on either side is revealed on the other, even when filtered out or far away", async () => {
  const filler = Array.from({ length: 300 }, (_, n) => logItem(`x${n + 2}`, `Working on part ${n}.`));
  const text = DRAFT.replace("Codes are", `${"More words.\n\n".repeat(200)}It is done [x300]. Codes are`);
  const { frame, card, button, showView } = await openHandoff(editor, { text, items: [...ITEMS, ...filler] });
  const inSight = (locator) =>
    locator.evaluate(
      (element) => element.getBoundingClientRect().top > 0 && element.getBoundingClientRect().bottom < innerHeight,
    );

  await card("d2").locator(".chip").click();
  await expect.poll(() => inSight(frame.locator('.cm-content .chip[data-id="d2"]'))).toBe(true);

  await button("Unreferenced only").click();
  await showView("Preview");
  await frame.locator('.preview .chip[data-id="x300"]').click();
  await expect.poll(() => inSight(card("x300"))).toBe(true);

  await showView("Source");
  await frame.locator('.cm-content .chip[data-id="r1"]').click();
  await expect.poll(() => card("r1").getAttribute("data-active")).toBe("true");
  await expect.poll(() => inSight(card("r1"))).toBe(true);
});

test("an inherited id opens the LOG that it comes from", async () => {
  const earlier = "0ddba115-0000-4000-8000-000000000002";
  const files = logFiles([logItem("d1", "Coupons must never stack.")], earlier);
  const { frame } = await openHandoff(editor, { text: `${HEADER}\n## Summary\n\nNew.\n${CARRIED_OVER}`, files });
  await frame.locator('.cm-content .chip[data-status="inherited"]').click();
  await expect.poll(async () => (await editor.activeTab()).label).toBe(`LOG-${earlier}.md`);
});

test("a long LOG is whole, after a reload too", async () => {
  const more = Array.from({ length: 2500 }, (_, n) => logItem(`d${n + 5}`, `Request ${n}.`));
  const { frame, coverage } = await openHandoff(editor, { items: [...ITEMS, ...more] });
  expect(await coverage()).toContain("1 of 2505 referenced");

  await frame.evaluate(() => (window.isOld = true));
  await editor.execute("workbench.action.webview.reloadWebviewAction");
  const reloaded = () => editor.webview(".coverage-text");
  await expect.poll(async () => (await reloaded()).evaluate(() => window.isOld)).toBeUndefined();
  expect(await (await reloaded()).locator(".coverage-text").innerText()).toContain("1 of 2505 referenced");
});

test("items that a later save adds appear without reopening", async () => {
  const { scratch, coverage } = await openHandoff(editor);
  scratch.write(logFiles([...ITEMS, logItem("d5", "One more thing.")]));
  await expect.poll(coverage).toContain("1 of 6 referenced");
});
