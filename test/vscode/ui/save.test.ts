import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addPrompt, addSample, SAMPLE_HANDOFF, SAMPLE_TITLE, saveNewest } from "../../support/sample";
import { useEditor } from "../../support/vscode";

const editor = useEditor();

async function openSample(prepare = (scratch) => scratch) {
  let transcript;
  const scratch = await editor.openProject(async (scratch) => {
    transcript = await addSample(scratch);
    await prepare(scratch, transcript);
  });
  return { scratch, transcript, path: join(scratch.project, SAMPLE_HANDOFF) };
}

const endsInEditor = (path) => expect.poll(editor.activeTab).toMatchObject({ path, viewType: "handoff.editor" });

test("with one obvious session, Save is a single step that ends in the handoff editor", async () => {
  const { scratch, path } = await openSample();
  await editor.palette("Handoff: Save Handoff");
  await endsInEditor(path);
  expect(scratch.read(SAMPLE_HANDOFF)).toContain("A code ends at midnight in Lisbon");
});

test("with several sessions, Save lists each with its title, age and size, and Escape writes nothing", async () => {
  const { project } = await editor.openProject((scratch) => scratch.addSessions("claude-code"));
  await editor.palette("Handoff: Save Handoff");
  const rows = await editor.quickPickRows("Pick a session");
  expect(rows.find((row) => row.includes("discount-work"))).toMatch(/(?:ago|just now) · \d+ kB · Claude Code/);
  await editor.screenshot("session-picker");
  await editor.page.keyboard.press("Escape");
  await editor.quickInput.waitFor({ state: "hidden" });
  expect(existsSync(join(project, ".claude"))).toBe(false);
});

test("Save asks which module a session belongs to when it edited none", async () => {
  const { scratch } = await openSample((_, transcript) => {
    writeFileSync(transcript, readFileSync(transcript, "utf8").replaceAll("/apps/checkout/", "/scripts/"));
  });
  await editor.start("handoff.save");
  await editor.pick("storefront");
  await endsInEditor(join(scratch.project, ".claude", "HANDOFF-storefront.md"));
});

test("Save leaves a free-form handoff alone when its question is cancelled", async () => {
  const mine = "# My notes\n\nWritten by hand.\n";
  const { scratch } = await openSample((scratch) => scratch.write({ [SAMPLE_HANDOFF]: mine }));
  const saving = editor.execute("handoff.save");
  await editor.dialog.getByText("HANDOFF-checkout.md").waitFor();
  await editor.dialog.getByRole("button", { name: "Cancel" }).click();
  await saving;
  expect(scratch.read(SAMPLE_HANDOFF)).toBe(mine);
});

test("saving again keeps what was typed into the PRD and not yet saved", async () => {
  const { scratch, transcript, path } = await openSample(saveNewest);
  await editor.openText(path);
  await editor.host((vscode) => {
    const { document } = vscode.window.activeTextEditor;
    const section = document.positionAt(document.getText().indexOf("## Standing Rules"));
    return vscode.window.activeTextEditor.edit((builder) =>
      builder.insert(section, "The spring sale starts on Monday.\n\n"),
    );
  });
  addPrompt(transcript, "Staff codes never expire.");

  await editor.execute("handoff.save");
  await expect.poll(() => editor.documentText(path)).toMatch(/spring sale starts on Monday.*Staff codes never expire/s);
  expect(scratch.read(SAMPLE_HANDOFF)).toBe(await editor.documentText(path));
});

test("a project that asks for the bridge format gets a checkpoint, not a PRD", async () => {
  const { path } = await openSample((scratch) => scratch.write({ ".claude/handoff.json": '{ "format": "bridge" }' }));
  await editor.start("handoff.save");
  await editor.page.locator(".monaco-editor").getByText("last_session_id").first().waitFor();
  expect(existsSync(path)).toBe(false);
});

test("the draft is written in the language that the settings name", async () => {
  const { scratch } = await openSample();
  await editor.configure("handoff.language", "pt");
  await editor.execute("handoff.save");
  expect(scratch.read(SAMPLE_HANDOFF)).toContain("## Próximos Passos");
});

test("with no session, Save names the cause and the way out", async () => {
  await editor.openProject();
  await editor.palette("Handoff: Save Handoff");
  expect(await editor.notification("No agent session was found").innerText()).toContain("Work with an agent");
});

test("a failure in the worker thread is shown as a sentence", async () => {
  const { scratch } = await openSample((scratch) => scratch.write({ ".claude/handoff.json": "{ broken" }));
  await editor.execute("handoff.save");
  expect(await editor.notification("is not valid").innerText()).toContain(join(scratch.project, ".claude"));
});

test("a long save shows progress, and Cancel stops it with nothing written", async () => {
  const { scratch, transcript } = await openSample((_, transcript) => {
    const lines = `${JSON.stringify({ type: "progress", data: { step: 1 } })}\n`.repeat(1_000_000);
    for (let batch = 0; batch < 8; batch++) appendFileSync(transcript, lines);
  });
  const saving = editor.execute("handoff.save");
  await editor.notification("Saving the handoff").getByRole("button", { name: "Cancel" }).click();
  await saving;
  rmSync(transcript);
  expect(existsSync(join(scratch.project, ".claude"))).toBe(false);
  expect(await editor.page.locator(".notification-list-item .codicon-error").count()).toBe(0);
});

test("Save or Resume says why it saves", async () => {
  const { path } = await openSample();
  await editor.palette("Handoff: Save or Resume");
  await editor.notification(/7 unsaved directions, \d+k tokens.*: saving/).waitFor();
  await endsInEditor(path);
});

test("Save or Resume says why it resumes", async () => {
  await editor.openProject((scratch) =>
    scratch.write({ "HANDOFF.md": "# Notes\n\n## Next steps\n\n- Ship the fix\n" }),
  );
  await editor.palette("Handoff: Save or Resume");
  await editor.notification("there is a handoff: resuming").waitFor();
  expect(await editor.webview("text=Ship the fix")).toBeDefined();
});

test("the sample is saved without touching the workspace or the home folder", async () => {
  const scratch = await editor.openProject();
  await editor.palette("Handoff: Try a Sample Session");
  await endsInEditor(join(scratch.variables.HANDOFF_HOME, "sample", "shop", SAMPLE_HANDOFF));
  await editor.webview(`text=${SAMPLE_TITLE}`);
  expect([scratch.project, scratch.home].filter((folder) => existsSync(join(folder, ".claude")))).toEqual([]);
});
