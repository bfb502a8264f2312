import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addSample, SAMPLE_HANDOFF, saveNewest } from "../../support/sample";
import { useEditor } from "../../support/vscode";

const editor = useEditor();
const activeText = () => editor.host((vscode) => vscode.window.activeTextEditor?.document.getText());

test("previewing a session's LOG shows it and writes no LOG anywhere", async () => {
  const scratch = await editor.openProject(addSample);
  await editor.execute("handoff.previewLog");
  await expect.poll(activeText).toMatch(/### \[r1\].*Don't touch packages\/money/s);

  expect(existsSync(join(scratch.project, ".claude"))).toBe(false);
  const state = readdirSync(scratch.variables.HANDOFF_HOME, { recursive: true });
  expect(state.filter((name) => /LOG-|manifest-/.test(name))).toEqual([]);
});

test("Open LOG shows the LOG file of a handoff", async () => {
  const scratch = await editor.openProject(addSample);
  const { log_path } = await saveNewest(scratch);
  await editor.execute("handoff.openLog", { file: join(scratch.project, SAMPLE_HANDOFF) });
  await expect.poll(editor.activeTab).toMatchObject({ path: log_path });
});
