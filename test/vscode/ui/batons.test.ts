import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "../../support/cli";
import { addPrompt, addSample } from "../../support/sample";
import { useEditor } from "../../support/vscode";

const editor = useEditor();
const NOTE = "Shipping is next.";
/** A press is lost only if it meets a repaint of its row, which lasts a moment. */
const ROUNDS = 12;

test("a baton is accepted, undone, cancelled and cleared from the tree, while an agent works", async () => {
  const scratch = await editor.openProject((made) => made.commit({ "README.md": "A shop.\n" }));
  const transcript = await addSample(scratch);
  const agent = setInterval(() => {
    addPrompt(transcript, "Go on.");
    scratch.write({ ".claude/plans/notes.md": `Written at ${Date.now()}\n` });
  }, 250);
  onTestFinished(() => clearInterval(agent));
  const states = async () =>
    (await runCli(scratch, ["baton", "list", "--all", "--json"])).json().handoffs.map(({ state }) => state);
  const press = async (row, name) => {
    await editor.treeRow(row).hover();
    await editor.treeRow(row).getByRole("button", { name }).click();
  };
  await editor.showTree();
  // Until the first scan ends, rows come and go above the baton's.
  await expect.poll(() => editor.treeRows.allInnerTexts()).toEqual(["Sessions", expect.stringContaining("unsaved")]);
  await runCli(scratch, ["baton", "begin", NOTE]);

  await press(/Pending/, "Accept");
  await editor.notification("The baton is accepted").getByRole("button", { name: "Undo" }).click();
  await editor.notification("The baton is open again").waitFor();
  expect(await states()).toEqual(["open"]);

  for (let round = 0; round < ROUNDS; round++) {
    await press(/Pending/, "Cancel");
    await expect.poll(states).toEqual(["expired"]);
    await press(/Cancelled/, "Reopen");
    await expect.poll(states).toEqual(["open"]);
  }

  await editor.start("handoff.cancelBaton");
  await editor.quickPickRows("Pick a baton");
  await editor.pick(NOTE);
  await expect.poll(states).toEqual(["expired"]);
  await press("Batons", "Clear Expired");
  await editor.treeRow(NOTE).waitFor({ state: "detached" });
  expect(await states()).toEqual([]);
});

test("in an umbrella folder, each repository shows its own baton, which opens and can be cancelled", async () => {
  const scratch = await editor.openProject(async (made) => {
    for (const name of ["api", "web"]) {
      const cwd = join(made.project, name);
      made.commit({ "README.md": "" }, "Start", cwd);
      await runCli(made, ["baton", "begin", `Go on with ${name}.`], { cwd });
    }
  });
  await editor.showTree();
  await expect.poll(() => editor.treeRows.filter({ hasText: "Go on with" }).count()).toBe(2);
  expect(await editor.treeRows.filter({ hasText: /^shop/ }).count()).toBe(0);
  await editor.treeRow("Go on with web.").click();
  await expect
    .poll(() => editor.host(({ window }) => window.activeTextEditor?.document.getText()))
    .toContain("Go on with web.");

  await editor.start("handoff.cancelBaton");
  expect(await editor.quickPickRows("Pick a baton")).toHaveLength(2);
  await editor.pick("Go on with api.");
  const open = async () =>
    (await runCli(scratch, ["baton", "list", "--json"], { cwd: join(scratch.project, "api") })).json().handoffs;
  await expect.poll(open).toEqual([]);
});
