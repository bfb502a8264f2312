import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { describe, expect, it } from "vitest";
import { saveWithBody, step } from "../../support/handoffs";
import { useEditor } from "../../support/vscode";
import { pasted } from "../../support/vscode/clipboard";

const BODY = `## Summary
Discount codes work at checkout. Refunds and the admin page are still to do.

## Standing Rules
- Money is always an integer number of cents.
- Do not touch \`src/legacy/\`.

## Ruled Out
- Caching prices in the process: it breaks with two instances.

## What Was Done
- Codes are applied before tax [d2].

## Next Steps
${step(1, "Show the discount on the receipt", "src/receipt.ts")}
${step(2, "Refund the discounted price", "src/refund.ts")}
${step(3, "Remove the old coupon table", "src/coupons.ts")}
${step(4, "Let codes expire", "src/expiry.ts", { decision: "Does a code expire at midnight in UTC or in the shop's zone?" })}
### 5. Build the admin page
- **Action:** See docs/plan.md

## Findings & Gotchas
- The tax service rounds each line, not the total.

## Waived
- [d1] Replaced by the later request.
`;

const editor = useEditor();
const view = () => editor.webview(".resume");

function openDriftedProject() {
  return editor.openProject(async (scratch) => {
    scratch.commit({
      "src/receipt.ts": "",
      "src/refund.ts": "export const refund = full;\n",
      "src/coupons.ts": "export const table = [];\n",
      "docs/plan.md": "# Plan\n\n## Admin page\nList the codes and their uses.\n\n## Later\nGift cards.\n",
    });
    await saveWithBody(scratch, BODY);
    scratch.git(["checkout", "-qb", "refunds"]);
    rmSync(join(scratch.project, "src/coupons.ts"));
    scratch.commit({ "src/refund.ts": "export const refund = discounted;\n" }, "Refund what was paid");
  });
}

async function chooseTarget(frame, label) {
  await frame.getByRole("combobox", { name: "Continue in" }).click();
  await frame.getByRole("option", { name: label }).click();
}

describe("Resume Handoff", () => {
  it("shows each step's status, opens its evidence as a diff, and follows later changes", async () => {
    const scratch = await openDriftedProject();
    await editor.palette("Handoff: Resume Handoff");
    const frame = await view();
    expect(await frame.locator(".status").allInnerTexts()).toEqual([
      "Ready",
      "Changed",
      "Missing files",
      "Blocked",
      "Thin",
    ]);
    await frame.getByText("Saved on main; you are now on refunds.").waitFor();

    scratch.write({ "src/receipt.ts": "edited" });
    await frame.locator(".step").getByRole("button", { name: "src/refund.ts" }).click();
    const sides = () =>
      editor.host(async (vscode) => {
        const { original, modified } = vscode.window.tabGroups.activeTabGroup.activeTab.input;
        return (
          original &&
          Promise.all([original, modified].map(async (uri) => (await vscode.workspace.openTextDocument(uri)).getText()))
        );
      });
    await expect.poll(sides).toEqual(["export const refund = full;\n", "export const refund = discounted;\n"]);

    await editor.execute("workbench.action.closeActiveEditor");
    await expect.poll(() => frame.locator(".status").first().innerText()).toBe("Changed");
  });

  it("starts nothing before the confirmation, then starts the agent on a briefing with the typed priority", async () => {
    const scratch = await openDriftedProject();
    const record = join(scratch.folder, "arguments.json");
    editor.addProgram("codex", `require("fs").writeFileSync(${JSON.stringify(record)}, JSON.stringify(process.argv))`);
    await editor.execute("handoff.resume");
    const frame = await view();
    await chooseTarget(frame, /Codex/);
    await frame.locator("#priority input").fill("Refunds first");
    await editor.page.keyboard.press("Enter");
    await frame.getByRole("heading", { name: "Briefing" }).click();
    await frame.locator(".briefing", { hasText: "Refunds first" }).waitFor();
    const shown = await frame.locator(".briefing").textContent();
    const resumed = join(scratch.variables.HANDOFF_HOME, "resumed");
    expect([record, resumed, join(scratch.project, ".claude", "briefings")].filter(existsSync)).toEqual([]);

    await frame.getByRole("button", { name: "Resume", exact: true }).click();
    await expect.poll(() => existsSync(record) && readFileSync(record, "utf8")).toContain("handoff.briefing.md");
    expect(scratch.read(".claude/briefings/handoff.briefing.md")).toBe(shown);
    await expect.poll(() => readdirSync(resumed)).toHaveLength(1);
  });

  it("offers the candidates with reasons, and can be confirmed from the keyboard", async () => {
    const scratch = await editor.openProject((s) => {
      s.commit({
        "a.ts": "",
        "auth-handoff.md": "Date: 2020-01-01\n\nWe were in `a.ts`.",
        "HANDOFF.md": "## Next steps\n- Ship",
      });
      s.write({ "a.ts": "edited" });
    });
    await editor.start("handoff.resume");
    expect(await editor.quickPickRows("Pick the handoff to resume")).toEqual([
      expect.stringContaining("you are changing a.ts"),
      expect.stringContaining("newest"),
    ]);
    await editor.screenshot("resume/pick", editor.quickInput);
    await editor.page.keyboard.press("Enter");
    const frame = await view();
    await frame.getByText("No next steps were found. The new session").waitFor();
    await editor.screenshot("resume/no-steps");
    await chooseTarget(frame, /clipboard/);
    await editor.page.keyboard.press("ControlOrMeta+Enter");
    await editor.notification("on the clipboard").waitFor();
    expect(await pasted(editor)).toContain("We were in `a.ts`.");
    expect(existsSync(join(scratch.project, ".claude"))).toBe(false);
  });

  it("offers Save when there is nothing to resume", async () => {
    await editor.openProject();
    await editor.execute("handoff.resume");
    expect(await editor.notification("no handoff to resume").innerText()).toContain("Save Handoff");
  });

  it("has no serious accessibility violation and no sideways scrolling, in each theme and when narrow", async () => {
    await openDriftedProject();
    await editor.execute("handoff.resume");
    const frame = await view();
    await frame.evaluate(axe.source);
    const setOpen = (open) =>
      frame.locator("details").evaluateAll((all, open) => all.forEach((one) => (one.open = open)), open);

    for (const [theme, width] of [
      ["dark", 1440],
      ["high-contrast", 1440],
      ["light", 700],
    ]) {
      await editor.setTheme(theme);
      await editor.setViewport(width, 1100);
      await frame.locator(`body.vscode-${theme}`).waitFor();
      await frame.getByRole("heading", { level: 1 }).scrollIntoViewIfNeeded();
      await editor.screenshot(`resume/${theme}`);
      await setOpen(true);
      const { violations } = await frame.evaluate(() => globalThis.axe.run());
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.map(({ id, nodes }) => `${theme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
      expect(await frame.locator("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
      await frame.getByRole("heading", { name: "Waived" }).scrollIntoViewIfNeeded();
      await editor.screenshot(`resume/${theme}-open`);
      await setOpen(false);
    }
  });
});
