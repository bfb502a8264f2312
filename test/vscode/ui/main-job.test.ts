import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLAUDE_SESSIONS } from "../../support/scratch";
import { until, useEditor } from "../../support/vscode";
import { resumeIntoClaude } from "../../support/vscode/resume";

const editor = useEditor();

test("a captured session is saved from the palette, a citation clears its finding, and the handoff resumes", async () => {
  const scratch = await editor.openProject((scratch) => {
    scratch.commit({ "src/cart.js": "export const total = () => 0;\n" });
    for (const transcript of scratch.addSessions("claude-code")) {
      if (!transcript.includes(CLAUDE_SESSIONS.decisions)) rmSync(transcript);
    }
  });
  const path = join(scratch.project, ".claude", "HANDOFF.md");
  const countUnfiled = async () =>
    parseInt((await editor.diagnostics(path)).find(({ code }) => code === "unreferenced-id").message);

  await editor.palette("Handoff: Save Handoff");
  const view = await editor.webview(".coverage");
  const card = view.locator('.card[data-id="a1"]');
  await expect.poll(() => card.getAttribute("data-status")).toBe("unreferenced");
  expect(await card.innerText()).toContain("SQLite");
  const unfiled = await until(countUnfiled);

  await view.locator(".cm-line", { hasText: "Discussions and Decisions" }).click();
  await editor.page.keyboard.press("End");
  await editor.page.keyboard.type("\n\nCodes are stored in SQLite [a1], as the user chose.");
  await expect.poll(() => card.getAttribute("data-status")).toBe("referenced");
  await expect.poll(countUnfiled).toBe(unfiled - 1);

  await editor.page.keyboard.press("ControlOrMeta+S");
  await expect.poll(() => scratch.read(".claude/HANDOFF.md")).toContain("[a1], as the user chose.");

  const briefing = await resumeIntoClaude(editor, scratch);
  expect(briefing).toContain("Codes are stored in SQLite");
  expect(briefing).toContain("Leave README.md alone, put docs in docs/");
});
