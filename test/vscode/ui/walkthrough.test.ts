import { join } from "node:path";
import { expect, test } from "vitest";
import { editorPage } from "../../support/editor-page";
import { SAMPLE_HANDOFF } from "../../support/sample";
import { until, useEditor } from "../../support/vscode";
import { pasted } from "../../support/vscode/clipboard";

const editor = useEditor({ empty: true });

/** Goes to the walkthrough, opens one of its steps, and presses that step's button. */
async function follow(step, button) {
  const heading = editor.page.locator(".getting-started-step", { hasText: step });
  // The editor reads the walkthroughs of extensions only once it has been asked for one.
  await until(async () => {
    await editor.execute("workbench.action.openWalkthrough", "handoff.handoff#handoff.getStarted");
    return heading.isVisible();
  });
  await heading.locator(".step-title").click();
  await editor.screenshot(`walkthrough/${button}`);
  await heading.getByRole("button", { name: button }).click();
}

test("from an empty window, the walkthrough saves the sample, opens it again, and resumes it", async () => {
  expect(await editor.host((vscode) => vscode.workspace.workspaceFolders?.length ?? 0)).toBe(0);
  const path = join(editor.machine.variables.HANDOFF_HOME, "sample", "shop", SAMPLE_HANDOFF);

  await follow("Save a session", "Try a Sample Session");
  await editorPage(editor, path);
  expect(await editor.notification("Saved").innerText()).not.toContain("git");
  await expect
    .poll(async () => (await editor.diagnostics(path)).map(({ severity }) => severity))
    .toEqual(Array(4).fill("Warning"));
  for (const theme of ["light", "high-contrast", "dark"]) {
    await editor.setTheme(theme);
    await editor.screenshot(`walkthrough/draft-${theme}`);
  }
  await editor.execute("notifications.clearAll");

  await follow("Improve the draft", "Open a Handoff");
  await expect.poll(editor.activeTab).toMatchObject({ path, viewType: "handoff.editor" });
  const page = await editorPage(editor, path);
  await page.button("File All as Suggested").click();
  await expect.poll(page.coverage).toContain("7 of 7");

  await follow("Resume in any agent", "Resume Handoff");
  const view = await editor.webview(".confirm");
  await view.getByText("npm test -w checkout").first().waitFor();
  await editor.screenshot("walkthrough/resume");
  await view.getByRole("combobox", { name: "Continue in" }).click();
  await view.getByRole("option", { name: /clipboard/ }).click();
  await view.getByRole("button", { name: "Resume" }).click();
  await editor.notification("The briefing is on the clipboard").waitFor();
  const briefing = await pasted(editor);
  for (const words of ["the billing team owns it", "A fixed offset of one hour does not work", "not ok 1"])
    expect(briefing).toContain(words);
});
