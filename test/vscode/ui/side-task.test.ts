import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PRD, startSession } from "../../support/saving";
import { useEditor } from "../../support/vscode";

const editor = useEditor();

function openSavedProject() {
  return editor.openProject(async (scratch) => {
    scratch.commit({ "src/cart.js": "" });
    await startSession(scratch).say("Add discount codes").say("Rounding is off by a cent").edit("src/cart.js").save();
  });
}

async function briefIn(scratch) {
  await editor.notification("Saved the brief").waitFor();
  return join(".claude", "handoffs", readdirSync(join(scratch.project, ".claude", "handoffs"))[0]);
}

test("a side task goes from the palette to a brief under its parent, and its result comes back", async () => {
  const scratch = await openSavedProject();
  await editor.palette("Handoff: Hand Off a Side Task");
  await editor.answer("What should the side session achieve?", "Fix the rounding");
  await editor.quickPickRows("Tick what the side session needs to know");
  await editor.pick("Rounding is off");
  await editor.screenshot("side-task-pick");
  await editor.quickInput.getByRole("button", { name: "OK" }).click();

  const brief = await briefIn(scratch);
  await expect.poll(editor.activeTab).toMatchObject({ path: join(scratch.project, brief) });
  expect(scratch.read(brief)).toContain("Picked: d2\n");
  await editor.showTree();
  const levelOf = async (text) => Number(await editor.treeRow(text).getAttribute("aria-level"));
  expect(await levelOf("Fix the rounding")).toBe((await levelOf("Add discount codes")) + 1);

  await editor.start("handoff.handBack");
  await editor.answer("What came of the side task?", "It rounds half up now.");
  await editor.notification("Handed the result back").waitFor();
  await editor.screenshot("side-task-handed-back");
  expect(scratch.read(PRD)).toMatch(/\[Side task\]\(handoffs\/.*It rounds half up now\./);
});

test("LOG items that were selected in the editor are not asked for again", async () => {
  const scratch = await openSavedProject();
  await editor.start("handoff.sideTask", { file: join(scratch.project, PRD) }, ["d1", "d2"]);
  await editor.answer("What should the side session achieve?", "Write the docs");
  expect(scratch.read(await briefIn(scratch))).toContain("Parent: .claude/HANDOFF.md\nPicked: d1, d2\n");
});
