import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { until, useEditor } from "../../test/support/vscode";
import { writeWorkspace } from "../discovery/scenario.mjs";
import { median } from "../measure.mjs";

const ROUNDS = 5;
/** Long enough for the editor to finish starting, or to store that a folder was closed. */
const SETTLING_MS = 3000;
const FIRST_ROWS = ["Sessions", "Older", "project-"];
/** All but eight of the 5,000 sessions are folded under one row, whose text ends in their number. */
const ALL_ROWS = ["Older4992", "project-"];

const editor = useEditor();

async function closeFolder() {
  await editor.openFolders();
  await editor.treeRows.first().waitFor({ state: "detached" });
  await delay(SETTLING_MS);
}

async function restartHost() {
  rmSync(editor.machine.variables.HANDOFF_TEST_DRIVER);
  await editor.page.reload();
  await until(() => editor.host((vscode) => vscode.extensions.getExtension("handoff.handoff").isActive));
  await editor.showTree();
}

/** Runs in the page. */
function timeWithRows(labels) {
  const rows = [...document.querySelectorAll(".sidebar .monaco-list-row")];
  return labels.every((label) => rows.some((row) => row.textContent.startsWith(label))) && Date.now();
}

/** For each set of rows, the time from VS Code's telling a new extension host of the folder until they are drawn. */
async function timesToFill(folder, ...rowSets) {
  await restartHost();
  await delay(SETTLING_MS);
  expect(await editor.treeRows.count()).toBe(0);
  await editor.host((vscode, _, { state }) => {
    vscode.workspace.onDidChangeWorkspaceFolders(() => (state.toldAt = Date.now()));
  });
  const drawing = rowSets.map((labels) => editor.page.waitForFunction(timeWithRows, labels, { polling: 10 }));
  await editor.setFolders(folder);
  const drawnAt = await Promise.all(drawing.map(async (handle) => (await handle).jsonValue()));
  const toldAt = await editor.host((_, __, { state }) => state.toldAt);
  await editor.execute("handoff.refresh");
  await closeFolder();
  return drawnAt.map((time) => time - toldAt);
}

test("the tree fills", async () => {
  const scratch = await editor.openProject((made) => {
    writeWorkspace(made, made.folder);
    made.write({ "../small/.claude/HANDOFF.md": "# Handoff\n\n## Next steps\n\n- Go on\n" });
  });
  await editor.showTree();
  await closeFolder();
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    // This also takes the place of the large folder's remembered list.
    const [small] = await timesToFill(join(scratch.project, "..", "small"), ["small"]);
    rmSync(join(scratch.variables.HANDOFF_HOME, "cache"), { recursive: true, force: true });
    const [cold, counted] = await timesToFill(scratch.project, FIRST_ROWS, ALL_ROWS);
    const [warm] = await timesToFill(scratch.project, ALL_ROWS);
    rounds.push({ small, cold, counted, warm });
  }
  const of = (name) => median(rounds.map((round) => round[name]));
  const baseline = { name: "a folder with one handoff", value: of("small") };
  const figures = [
    { name: "tree drawn, cold", value: of("cold"), unit: "ms", baseline, limit: 3000 },
    {
      name: "tree drawn, cold, with all older sessions counted",
      value: of("counted"),
      unit: "ms",
      baseline,
      limit: 3000,
    },
    { name: "tree drawn, warm", value: of("warm"), unit: "ms", baseline, limit: 1000 },
  ];
  writeFileSync(process.env.HANDOFF_BENCH_FIGURES, JSON.stringify(figures));
});
