import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { runCli } from "../../support/cli";
import { useEditor } from "../../support/vscode";

const editor = useEditor();
const NOTE = "Shipping is next.";
/** Watchers repaint the tree for a while after a change, and VS Code gives a click during a repaint no row. */
const SETTLING_MS = 3000;

test("a baton is accepted, undone, cancelled and cleared from the tree", async () => {
  const scratch = await editor.openProject((made) => made.commit({ "README.md": "A shop.\n" }));
  const states = async () =>
    (await runCli(scratch, ["baton", "list", "--all", "--json"])).json().handoffs.map(({ state }) => state);
  const press = async (row, name) => {
    await editor.treeRow(row).waitFor();
    await delay(SETTLING_MS);
    await editor.treeRow(row).hover();
    await editor.treeRow(row).getByRole("button", { name }).click();
  };
  await editor.showTree();
  await runCli(scratch, ["baton", "begin", NOTE]);

  await press(/Pending/, "Accept");
  await editor.notification("The baton is accepted").getByRole("button", { name: "Undo" }).click();
  await editor.notification("The baton is open again").waitFor();
  expect(await states()).toEqual(["open"]);

  await press(/Pending/, "Cancel");
  await expect.poll(states).toEqual(["expired"]);
  await press(/Cancelled/, "Reopen");
  await expect.poll(states).toEqual(["open"]);

  await editor.start("handoff.cancelBaton");
  await editor.quickPickRows("Pick a baton");
  await editor.pick(NOTE);
  await expect.poll(states).toEqual(["expired"]);
  await press("Batons", "Clear Expired");
  await editor.treeRow(NOTE).waitFor({ state: "detached" });
  expect(await states()).toEqual([]);
});
