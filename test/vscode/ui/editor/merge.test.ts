import { expect, test } from "vitest";
import { openHandoff } from "../../../support/editor-page";
import { DRAFT } from "../../../support/shop-handoff";
import { useEditor } from "../../../support/vscode";

const editor = useEditor();
const NAME = ".claude/HANDOFF.md";
const [FIRST, SECOND] = DRAFT.match(/### [^#]*/g);

/** Types at the end of a line without saving, and then lets an agent write the file. */
async function clash(line, typed, theirs) {
  const page = await openHandoff(editor);
  await page.goToLine(line);
  await page.keyboard.type(typed);
  await expect.poll(page.text).toContain(typed);
  page.scratch.write({ [NAME]: theirs });
  return page;
}

test("a field that both changed keeps both versions until one click, and one undo drops neither", async () => {
  const theirs = DRAFT.replace("Old codes still work.", "Finance reported losses.");
  const page = await clash("Old codes still work.", " Customers use them.", theirs);
  const both =
    /<<<<<<< mine\n.*still work\. Customers use them\.\n=======\n.*Finance reported losses\.\n>>>>>>> theirs/;
  await expect.poll(page.text).toMatch(both);
  await editor.screenshot("editor-conflict");
  await page.press("ControlOrMeta+z");
  await editor.page.getByText("Undo stopped at a merge").first().waitFor();
  await expect.poll(page.text).toMatch(both);
  await page.button("Keep Theirs").click();
  await expect.poll(page.text).toBe(theirs);
});

test("words added to a step that the agent deleted stay with that step", async () => {
  const page = await clash("Update the changelog", " today", DRAFT.replace(SECOND, ""));
  await expect
    .poll(page.text)
    .toMatch(
      /<<<<<<< mine\n### 2\. Update the changelog \(trivial\) today\n=======\n>>>>>>> theirs\n\n## Not Yet Filed\n/,
    );
});

test("an edit follows its step when the agent swaps the steps", async () => {
  const swapped = DRAFT.replace(FIRST + SECOND, SECOND.replace("2.", "1.") + FIRST.replace("1.", "2."));
  const page = await clash("Old codes still work.", " Always.", swapped);
  await expect.poll(page.text).toBe(swapped.replace("still work.", "still work. Always."));
});
