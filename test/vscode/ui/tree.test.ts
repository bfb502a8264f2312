import { randomUUID } from "node:crypto";
import { cpSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { saveBrief } from "../../../src/features/briefs/save-brief";
import { createPorts } from "../../../src/hosts/machine/ports";
import { addPrompt, addSample, SAMPLE_HANDOFF, SAMPLE_TITLE, saveNewest } from "../../support/sample";
import { writeTree } from "../../support/scratch";
import { useEditor } from "../../support/vscode";

const editor = useEditor();

const notes = (step) => `# Notes\n\n## Next steps\n\n- ${step}\n`;
const sessionRow = () => editor.treeRows.filter({ hasText: SAMPLE_TITLE }).filter({ hasText: "Claude Code" });
const handoffRow = () => editor.treeRow(/^checkout/);

async function openTree(prepare) {
  const scratch = await editor.openProject(prepare);
  await editor.showTree();
  return scratch;
}

async function closeFolders() {
  await editor.openFolders();
  await editor.treeRows.first().waitFor({ state: "detached" });
}

async function inlineAction(row, name) {
  await row.hover();
  await row.getByRole("button", { name }).click();
}

test("an empty workspace shows welcome content, which gives way to the first session", async () => {
  const scratch = await openTree();
  await editor.page.getByText("no handoffs or agent sessions yet").waitFor();
  await editor.screenshot("tree-welcome");
  await addSample(scratch);
  await expect.poll(() => sessionRow().innerText()).toContain("7 unsaved");
});

test("saving from a session's row clears its mark and lists the handoff with its gate state and steps", async () => {
  const scratch = await openTree(addSample);
  await sessionRow().getByText("7 unsaved").waitFor();
  await inlineAction(sessionRow(), "Save Handoff");

  await editor.treeRow("0 of 7 referenced, 2 steps incomplete").waitFor();
  expect(await handoffRow().innerText()).toMatch(/just now · Discount codes at checkout/);
  expect(await handoffRow().locator(".codicon-edit").count()).toBe(1);
  await editor.treeRow("1 pending").waitFor();
  await expect.poll(() => sessionRow().innerText()).not.toContain("unsaved");

  await editor.execute("workbench.action.closeAllEditors");
  await editor.treeRow(/^Reject expired codes/).click();
  await expect.poll(editor.activeTab).toMatchObject({ path: join(scratch.project, SAMPLE_HANDOFF) });
});

test("a session is marked again when its transcript gains a direction", async () => {
  let transcript;
  await openTree(async (scratch) => {
    transcript = await addSample(scratch);
    await saveNewest(scratch);
  });
  await sessionRow().locator(".codicon-check").waitFor();
  addPrompt(transcript, "Staff codes never expire.");
  await expect.poll(() => sessionRow().innerText()).toContain("1 unsaved");
});

test("rows that changed while folded away, or while the view was hidden, come back up to date", async () => {
  let transcript;
  await openTree(async (scratch) => (transcript = await addSample(scratch)));
  await sessionRow().getByText("7 unsaved").waitFor();
  await editor.treeRow("Sessions").click();
  await sessionRow().waitFor({ state: "detached" });
  addPrompt(transcript, "Staff codes never expire.");
  await editor.treeRow("Sessions").click();
  await sessionRow().getByText("8 unsaved").waitFor();

  await editor.execute("workbench.action.closeSidebar");
  addPrompt(transcript, "Nor do gift codes.");
  await editor.execute("handoff.refresh");
  await editor.showTree();
  await expect.poll(() => sessionRow().innerText()).toContain("9 unsaved");
});

test("a handoff lists its side tasks and its earlier versions", async () => {
  const scratch = await openTree(async (scratch) => {
    const transcript = await addSample(scratch);
    await saveNewest(scratch);
    addPrompt(transcript, "Staff codes never expire.");
    await saveNewest(scratch);
    await saveBrief(createPorts(scratch), { cwd: scratch.project, goal: "Check rounding against old invoices" });
  });
  const level = async (text) => Number(await editor.treeRow(text).getAttribute("aria-level"));
  expect([await level(/^checkout/), await level("Side task"), await level("History")]).toEqual([2, 3, 3]);

  scratch.addSessions("codex");
  scratch.addSessions("gemini");
  await editor.treeRow("History").click();
  await editor.treeRow("Gemini CLI").getByText("unsaved").waitFor();
  for (const theme of ["light", "high-contrast", "dark"]) {
    await editor.setTheme(theme);
    await editor.screenshot(`tree-${theme}`, editor.page.locator(".part.sidebar"));
  }
});

test("handoffs are found in every folder and nested repository, hidden and git-ignored ones too", async () => {
  await editor.configure("files.exclude", { "**/.claude": true });
  const scratch = await editor.openProject((scratch) => {
    scratch.commit({ ".gitignore": ".claude\napi\n", ".claude/HANDOFF.md": notes("Step of the shop") });
    scratch.commit({ "HANDOFF.md": notes("Step of the nested one") }, "Start", join(scratch.project, "api"));
    writeTree(join(scratch.folder, "blog"), { "HANDOFF.md": notes("Step of the second folder") });
  });
  await editor.openFolders(scratch.project, join(scratch.folder, "blog"));
  await editor.showTree();
  await expect.poll(() => editor.treeRows.filter({ hasText: "Step of the" }).count()).toBe(3);
});

test("the tree follows handoffs that are written, changed, moved in and deleted", async () => {
  const scratch = await openTree((scratch) => scratch.commit({}));
  scratch.write({ ".claude/HANDOFF.md": notes("First step") });
  await editor.treeRow("First step").waitFor();
  scratch.write({ ".claude/HANDOFF.md": notes("Show $(zap) as text") });
  await editor.treeRow("Show $(zap) as text").waitFor();

  writeTree(join(scratch.folder, "elsewhere"), { "HANDOFF.md": notes("Moved step") });
  renameSync(join(scratch.folder, "elsewhere"), join(scratch.project, "docs"));
  await editor.treeRow("docs/HANDOFF.md").waitFor();

  for (const folder of [".claude", "docs"]) rmSync(join(scratch.project, folder), { recursive: true });
  await expect.poll(() => editor.treeRows.count()).toBe(0);
});

test("a folder that is opened again ends up with the handoffs that it has now", async () => {
  const scratch = await openTree((scratch) => scratch.commit({ "HANDOFF.md": notes("Finish the cart") }));
  await editor.treeRow(/^Finish the cart/).waitFor();
  await closeFolders();
  rmSync(join(scratch.project, "HANDOFF.md"));
  await editor.openFolders(scratch.project);
  await editor.page.getByText("no handoffs or agent sessions yet").waitFor();
  expect(await editor.treeRows.count()).toBe(0);
});

test("hundreds of sessions that were never listed are all counted", async () => {
  const scratch = await openTree();
  await closeFolders();
  const transcript = await addSample(scratch);
  for (let copy = 0; copy < 250; copy++) cpSync(transcript, join(dirname(transcript), `${randomUUID()}.jsonl`));
  await editor.setFolders(scratch.project);
  await expect.poll(() => editor.treeRow("Older").innerText()).toContain("243");
  await closeFolders();
});

test("a module opened alone shows its project's session and handoff", async () => {
  const scratch = await editor.openProject(addSample);
  await editor.openFolders(join(scratch.project, "apps", "checkout"));
  await editor.showTree();
  await sessionRow().waitFor();
  await saveNewest(scratch);
  await expect.poll(() => handoffRow().count()).toBe(1);
});

test("a folder in the settings adds its sessions", async () => {
  const scratch = await openTree(async (scratch) => {
    await addSample(scratch);
    cpSync(join(scratch.home, ".claude"), join(scratch.folder, "second", ".claude"), { recursive: true });
    rmSync(join(scratch.home, ".claude"), { recursive: true });
  });
  await editor.page.getByText("no handoffs or agent sessions yet").waitFor();
  await editor.configure("handoff.sessions.extraFolders", [join(scratch.folder, "second", ".claude")]);
  await expect.poll(() => sessionRow().count()).toBe(1);
});
