import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PRD, startSession } from "../../support/saving";
import { until, useEditor } from "../../support/vscode";
import { pasted } from "../../support/vscode/clipboard";

const editor = useEditor();
const LINE = /^Read the handoff briefing in (\.claude\/\S+) and follow it\.$/;

/** A stand-in for an agent. Returns a function that waits for it to run, and gives its arguments and folder. */
function addAgent(scratch, name) {
  const record = join(scratch.project, "..", `${name}.json`);
  const started = "JSON.stringify({ args: process.argv.slice(2), cwd: process.cwd() })";
  editor.addProgram(name, `require("fs").writeFileSync(${JSON.stringify(record)}, ${started})`);
  return () => until(() => existsSync(record) && JSON.parse(readFileSync(record, "utf8") || "false"), `${name} to run`);
}

const batonsOf = (scratch) =>
  JSON.parse(readFileSync(join(scratch.variables.HANDOFF_HOME, "batons.json"), "utf8")).batons;

async function openResume() {
  await editor.execute("notifications.clearAll");
  await editor.execute("handoff.resume");
  const view = await editor.webview(".confirm");
  return {
    targets: () => view.getByRole("option", { includeHidden: true }).allTextContents(),
    async resumeIn(label, beforeConfirming = () => undefined) {
      await view.getByRole("combobox", { name: "Continue in" }).click();
      await view.getByRole("option", { name: label }).click();
      beforeConfirming();
      await view.getByRole("button", { name: "Resume", exact: true }).click();
    },
  };
}

test("a Codex session is saved and resumed in Gemini CLI's terminal, which is offered first from then on", async () => {
  const scratch = await editor.openProject((scratch) => {
    scratch.commit({ "src/cart.js": "" });
    scratch.addSessions("codex");
  });
  addAgent(scratch, "claude");
  const started = addAgent(scratch, "gemini");
  await editor.palette("Handoff: Save Handoff");
  await expect.poll(editor.activeTab).toMatchObject({ viewType: "handoff.editor" });

  const { targets, resumeIn } = await openResume();
  const terminals = (await targets()).filter((label) => label.includes("terminal"));
  expect(terminals.sort()).toEqual(["Claude Code in a terminal", "Gemini CLI in a terminal"]);
  await resumeIn("Gemini CLI");
  const { args, cwd } = await started();
  expect({ args, cwd }).toEqual({ args: ["-i", expect.stringMatching(LINE)], cwd: scratch.project });
  const briefing = scratch.read(LINE.exec(args[1])[1]);
  for (const words of ["Never delete tests", "Use integers", "counted in UTC"]) expect(briefing).toContain(words);
  expect(briefing).not.toContain("ABANDONED");
  await expect.poll(() => batonsOf(scratch)).toMatchObject([{ state: "accepted" }]);

  await editor.execute("workbench.action.closeAllEditors");
  expect((await (await openResume()).targets())[0]).toBe("Gemini CLI in a terminal");
});

test.each([
  ["claude", "Claude Code", []],
  ["copilot", "Copilot CLI", ["-i"]],
])("%s gets one line as its argument, in a folder whose name a shell would run", async (name, label, flags) => {
  const scratch = await editor.openProject();
  const project = join(scratch.folder, "a $(b) & 'c' %d%");
  scratch.commit({ "HANDOFF.md": "## Next steps\n- Ship" }, "Start", project);
  await editor.openFolders(project);
  const started = addAgent(scratch, name);
  await (await openResume()).resumeIn(label);
  expect(await started()).toEqual({ args: [...flags, expect.stringMatching(LINE)], cwd: project });
});

test("when the agent has gone since it was offered, the briefing goes to the clipboard", async () => {
  const scratch = await editor.openProject((scratch) => scratch.commit({ "HANDOFF.md": "## Next steps\n- Ship it" }));
  addAgent(scratch, "codex");
  const { resumeIn } = await openResume();
  const [bin] = scratch.variables.PATH.split(process.platform === "win32" ? ";" : ":");
  await resumeIn("Codex", () => ["codex", "codex.cmd"].forEach((file) => rmSync(join(bin, file), { force: true })));
  await editor.notification("did not start").waitFor();
  expect(await pasted(editor)).toContain("Ship it");
});

test("an agent that fails at once leaves the baton open, the view open and the briefing on the clipboard", async () => {
  const scratch = await editor.openProject((made) =>
    startSession(made).say("Keep prices in cents").edit("a.js").save(),
  );
  editor.addProgram("codex", "process.exit(1)");
  await (await openResume()).resumeIn("Codex");
  await editor.notification("did not start").waitFor();
  expect(batonsOf(scratch)).toMatchObject([{ state: "open" }]);
  expect(await editor.host((vscode) => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).length)).toBe(1);
  expect(await pasted(editor)).toContain("Keep prices in cents");
});

test("the briefing has a commit that was made, and an edit that was typed, while the view was open", async () => {
  const scratch = await editor.openProject(async (made) => {
    made.commit({ "a.js": "" });
    await startSession(made).say("Keep prices in cents").edit("a.js").save();
  });
  const started = addAgent(scratch, "codex");
  const { resumeIn } = await openResume();
  scratch.commit({ "b.js": "" }, "Add the refund page");
  await editor.host(
    async (vscode, path) => {
      const document = await vscode.workspace.openTextDocument(path);
      const edit = new vscode.WorkspaceEdit();
      const place = document.positionAt(document.getText().indexOf("## Discussions"));
      edit.insert(document.uri, place, "- Never ship on a Friday.\n\n");
      await vscode.workspace.applyEdit(edit);
    },
    join(scratch.project, PRD),
  );
  await editor.execute("workbench.action.firstEditorInGroup");
  await resumeIn("Codex");
  const briefing = scratch.read(LINE.exec((await started()).args[0])[1]);
  expect(briefing).toContain("Add the refund page");
  expect(briefing).toContain("Never ship on a Friday.");
});

test("Continue in Another Agent asks only for the agent, saves, and opens it on the briefing", async () => {
  const scratch = await editor.openProject((made) => startSession(made).say("Keep prices in cents").edit("a.js"));
  const started = addAgent(scratch, "opencode");
  await editor.palette("Handoff: Continue in Another Agent");
  await editor.quickPickRows("Where should this session go on?");
  await editor.pick("OpenCode in a terminal");
  const { args } = await started();
  expect(args).toEqual(["--prompt", expect.stringMatching(LINE)]);
  expect(scratch.read(LINE.exec(args[1])[1])).toContain("Keep prices in cents");
  await editor.notification("Saved .claude/HANDOFF.md").waitFor();
});
