import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openHandoff } from "../../../support/editor-page";
import { FIXTURES } from "../../../support/scratch";
import { COMPLETE, DRAFT, logItem, SESSION } from "../../../support/shop-handoff";
import { useEditor } from "../../../support/vscode";

const editor = useEditor();
const fixture = (name) => readFileSync(join(FIXTURES, "handoffs", name), "utf8");
const gateOf = (frame) => frame.locator(".coverage-bar").getAttribute("data-gate");

test("a free-form handoff opens with its steps and no errors, and can be converted", async () => {
  const text = "# Notes\n\n## Status\n\nHalf done.\n\n## Next steps\n\n- [ ] Ship the parser\n";
  const { frame, coverage, button } = await openHandoff(editor, { text, items: null, name: "HANDOFF.md" });
  expect([await coverage(), await gateOf(frame)]).toEqual(["Free-form handoff", "passes"]);
  await button("Ship the parser").click();
  await frame.locator(".cm-focused").waitFor();
  await button("Convert to a PRD").click();
  await expect
    .poll(async () => editor.documentText((await editor.activeTab()).path))
    .toContain("Session Handoff — PRD");
});

test("a handoff in another code page is read-only, and Convert leaves its bytes alone", async () => {
  const text = Buffer.from("# Notes\n\n## Next steps\n\n- [ ] Ship \xd0\xb4\xb2\xe2\xca\xd4\n", "latin1");
  const page = await openHandoff(editor, { text, items: null, name: "HANDOFF.md" });
  const warning = editor.notification("HANDOFF.md is not valid UTF-8");
  await warning.waitFor();
  await page.goToLine("Notes");
  await page.keyboard.type("typed");
  expect(await page.frame.locator(".cm-content").innerText()).not.toContain("typed");

  await editor.execute("notifications.clearAll");
  await warning.waitFor({ state: "hidden" });
  await page.button("Convert to a PRD").click();
  await warning.waitFor();
  expect(readFileSync(page.path)).toEqual(text);
});

test("a bridge checkpoint opens with no errors", async () => {
  const options = { text: fixture("bridge.HANDOFF.md"), items: null, name: "HANDOFF.md" };
  const { frame, coverage } = await openHandoff(editor, options);
  expect([await coverage(), await gateOf(frame)]).toEqual(["Bridge checkpoint", "passes"]);
});

test("a PRD whose LOG is absent says that coverage is unknown, and marks no id as wrong", async () => {
  const { frame, coverage } = await openHandoff(editor, { text: COMPLETE, items: null });
  expect([await coverage(), await gateOf(frame)]).toEqual(["Coverage unknown (no LOG)", "passes"]);
  expect(await frame.locator('.finding, .chip[data-status="unknown"]').count()).toBe(0);
  expect(await frame.locator(".outline").innerText()).toContain("is not on this machine");
});

test("a brief answers only for the items that were picked for it", async () => {
  const text = `# Handoff Brief — Audit prices\nSession: ${SESSION}\nPicked: d2\n\n## Goal\n\nAudit prices.\n`;
  const page = await openHandoff(editor, { text, name: ".claude/handoffs/2026-03-02-audit.md" });
  expect(await page.coverage()).toBe("0 of 1 referenced");
  await page.select("d2");
  await page.press("p");
  await expect.poll(() => page.section("Do Not Touch")).toContain("Never store prices as floats.");
});

test("HTML, images and command links in a LOG or a handoff stay text", async () => {
  const hostile = [
    '<img src="https://example.invalid/a.png" onerror="window.ran = true"><script>window.ran = true</script>',
    "![chart](https://example.invalid/b.png) [close](command:workbench.action.closeAllEditors)",
    "[run](javascript:window.ran=true) <command:workbench.action.closeAllEditors> [site](https://example.invalid/)",
    "[cart](src/cart.ts) [outside](../../home/.gitconfig)",
  ].join("\n\n");
  const requests = [];
  const note = (request) => request.url().includes("example.invalid") && requests.push(request.url());
  editor.page.on("request", note);
  const text = DRAFT.replace("Codes are case-insensitive.", hostile);
  const { frame, card, showView, button } = await openHandoff(editor, { text, items: [logItem("d1", hostile)] });
  await showView("Preview");

  for (const shown of [card("d1"), frame.locator(".preview")]) {
    expect(await shown.innerText()).toContain("<script>window.ran = true</script>");
    expect(await shown.locator("img, script").count()).toBe(0);
    expect(await shown.locator("a").evaluateAll((links) => links.map(({ href }) => href))).toEqual([
      "https://example.invalid/",
    ]);
  }
  const policy = await frame.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
  expect(policy).toMatch(/^default-src 'none';/);
  expect(policy).not.toContain("unsafe");
  expect([await frame.evaluate(() => window.ran), requests]).toEqual([undefined, []]);
  editor.page.off("request", note);

  await button("outside").click();
  await editor.notification("is not in this project").waitFor();
  await button("cart").click();
  await expect.poll(async () => (await editor.activeTab()).label).toBe("cart.ts");
});

test("using every view breaks none of the page's own content rules", async () => {
  const refusals = [];
  const note = (message) => /Content Security Policy/.test(message.text()) && refusals.push(message.text());
  editor.page.on("console", note);
  const { showView, goToLine, press, frame } = await openHandoff(editor);
  for (const view of ["Preview", "Next Steps", "Source"]) await showView(view);
  await goToLine("Codes are");
  await press("ControlOrMeta+f");
  await frame.locator(".cm-search").waitFor();
  editor.page.off("console", note);
  expect(refusals).toEqual([]);
});
