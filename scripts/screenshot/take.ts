// `npm run screenshot` retakes the README's picture. It runs under Vitest, because the harness that drives the editor does.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editorPage } from "../../test/support/editor-page";
import { addSample, SAMPLE_HANDOFF } from "../../test/support/sample";
import { REPOSITORY } from "../../test/support/scratch";
import { useEditor } from "../../test/support/vscode";

const PICTURE = join(REPOSITORY, "media", "screenshot.png");
const WIDTH = 1400;

const editor = useEditor();

test("the sample session is pictured halfway through its filing", async () => {
  const { project } = await editor.openProject(async (scratch) => {
    const transcript = await addSample(scratch);
    // The card of the rejected edit would show the scratch folder.
    writeFileSync(transcript, readFileSync(transcript, "utf8").replaceAll(`${scratch.project}/packages/`, "packages/"));
  });
  await editor.setTheme("dark");
  await editor.configure("breadcrumbs.enabled", false);
  await editor.setViewport(WIDTH, 860);
  await editor.showTree();
  await editor.palette("Handoff: Save Handoff");
  const page = await editorPage(editor, join(project, SAMPLE_HANDOFF));

  await page.select("d1");
  for (const filed of [1, 2, 3]) {
    await page.press("s");
    await expect.poll(page.coverage).toContain(`${filed} of`);
  }
  await editor.execute("workbench.action.files.save");
  await editor.treeRow("3 of 7").waitFor();
  await editor.execute("notifications.clearAll");
  await page.frame.locator(".cm-scroller").evaluate((scroller) => scroller.scrollTo(0, 0));
  await page.frame
    .locator(".cm-line", { hasText: /^## / })
    .first()
    .evaluate((line) => line.scrollIntoView());
  await page.frame.locator(".notice:not(:empty)").waitFor({ state: "detached" });
  await editor.page.mouse.move(0, 0);

  // The title and status bars name the scratch workspace.
  const { y, height } = await editor.page.locator(".part.editor").boundingBox();
  await editor.page.screenshot({ path: PICTURE, clip: { x: 0, y, width: WIDTH, height } });
  execFileSync("convert", [PICTURE, "-strip", "+dither", "-colors", "255", `PNG8:${PICTURE}`]);
});
