// Also leaves a screenshot of every view in .cache/screenshots/editor, for a person to look at.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { expect, test } from "vitest";
import { openHandoff } from "../../../support/editor-page";
import { FIXTURES } from "../../../support/scratch";
import { CARRIED_OVER, DRAFT } from "../../../support/shop-handoff";
import { useEditor } from "../../../support/vscode";

const editor = useEditor();
const FREEFORM = readFileSync(join(FIXTURES, "handoffs", "checkboxes.handoff.md"), "utf8");

/** Saves a screenshot, and gives the serious and critical violations of what is showing. */
async function inspect(frame, name) {
  await editor.screenshot(`editor/${name}`, editor.page.locator(".part.editor"));
  if (!(await frame.evaluate(() => "axe" in window))) await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${name}, ${id}, ${target}: ${failureSummary}`),
    );
}

async function expectAccessibleViews(prefix) {
  const page = await openHandoff(editor, { text: DRAFT + CARRIED_OVER });
  const found = [];
  await page.select("d2");
  for (const view of ["Source", "Preview", "Next Steps", "Carried Over"]) {
    await page.showView(view);
    found.push(...(await inspect(page.frame, `${prefix}-${view.replace(" ", "-").toLowerCase()}`)));
  }
  await page.showView("Source");
  await page.select("d2");
  await page.press("f");
  found.push(...(await inspect(page.frame, `${prefix}-picker`)));
  await page.press("Escape");
  await editor.execute("workbench.action.closeActiveEditor");

  const plain = await openHandoff(editor, { text: FREEFORM, items: null, name: "HANDOFF.md" });
  found.push(...(await inspect(plain.frame, `${prefix}-free-form`)));
  expect(found, found.join("\n")).toEqual([]);
}

test.each(["light", "dark", "high-contrast"])("no view has a serious accessibility fault in %s", async (theme) => {
  await editor.setTheme(theme);
  await expectAccessibleViews(theme);
});

test("no view has a serious accessibility fault at 700 px", async () => {
  await editor.setViewport(700);
  await expectAccessibleViews("narrow");
});

test("the panes stack in a narrow editor, and nothing runs off its side", async () => {
  const { frame } = await openHandoff(editor);
  const boxes = () => Promise.all([".log", ".prd"].map((pane) => frame.locator(pane).boundingBox()));
  const [log, prd] = await boxes();
  expect([prd.y, prd.x > log.x]).toEqual([log.y, true]);

  await editor.setViewport(700);
  await expect.poll(async () => (await boxes()).map(({ x }) => x)).toEqual([log.x, log.x]);
  expect(await frame.evaluate(() => document.getElementById("root").scrollWidth <= window.innerWidth)).toBe(true);
});

test.each([
  [700, 420],
  [500, 420],
  [700, 660],
])("the LOG has room for its items in a window of %i by %i", async (width, height) => {
  const { frame } = await openHandoff(editor);
  await editor.setViewport(width, height);
  await expect.poll(() => frame.evaluate(() => window.innerWidth)).toBeLessThan(width);
  await editor.screenshot(`editor/small-${width}x${height}`);
  expect((await frame.locator(".log-list").boundingBox()).height).toBeGreaterThan(115);
});

test("the split, the view, the filter and the selected item outlast a reload", async () => {
  const page = await openHandoff(editor);
  const sash = page.frame.getByRole("separator", { name: "Resize the panes" });
  const { x, y } = await sash.boundingBox();
  await editor.page.mouse.move(x, y + 200);
  await editor.page.mouse.down();
  await editor.page.mouse.move(x + 150, y + 200, { steps: 3 });
  await editor.page.mouse.up();
  await sash.press("ArrowRight");
  const share = await sash.getAttribute("aria-valuenow");
  expect(Number(share)).toBeGreaterThan(52);
  await page.showView("Preview");
  await page.button("Unreferenced only").click();
  await page.select("r1");

  await page.frame.evaluate(() => (window.isOld = true));
  await editor.execute("workbench.action.webview.reloadWebviewAction");
  const reloaded = () => editor.webview(".card");
  await expect.poll(async () => (await reloaded()).evaluate(() => window.isOld)).toBeUndefined();

  const frame = await reloaded();
  expect(await frame.locator(".sash").getAttribute("aria-valuenow")).toBe(share);
  expect(await frame.locator(".preview").isVisible()).toBe(true);
  expect(await frame.locator(".card").count()).toBe(4);
  expect(await frame.locator('.card[data-active="true"]').getAttribute("data-id")).toBe("r1");
});
