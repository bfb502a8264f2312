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
