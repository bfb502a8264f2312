import * as vscode from "vscode";
import { logError } from "../report-error";
import type { Services } from "../services";
import { FoldedTask } from "../workspace/folded-task";
import { TreeData } from "./data";
import { type Row, treeItemOf } from "./row";
import { type Parent, ShownRows } from "./shown-rows";

/** Changes come in bursts: a save's files, or the details of many rows. */
const UPDATE_DELAY_MS = 50;

export function registerTree(services: Services): vscode.Disposable {
  const { index, gate } = services;
  const changed = new vscode.EventEmitter<Row[] | undefined>();
  const shown = new ShownRows();
  const updating = new FoldedTask(repaintChanged, (error) => logError(services, error));
  const update = (): void => updating.schedule(UPDATE_DELAY_MS);
  const data = new TreeData(services, update);

  async function repaintChanged(): Promise<void> {
    if (!view.visible) {
      repaintUnseen(undefined);
      return;
    }
    const { rootRows } = await import("./root-rows");
    const outdated = shown.update(undefined, () => rootRows(data));
    if (outdated.length > 0) changed.fire(outdated.every((row) => row !== undefined) ? outdated : undefined);
  }

  /** Nothing is read for rows that nobody sees. VS Code asks for them afresh when they come into sight. */
  function repaintUnseen(parent: Parent): void {
    shown.forget(parent);
    changed.fire(parent && [parent]);
  }

  const view = vscode.window.createTreeView<Row>("handoff.tree", {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: async (row) =>
        shown.show(row, row ? (row.children?.() ?? []) : (await import("./root-rows")).rootRows(data)),
      getTreeItem: treeItemOf,
    },
  });

  return vscode.Disposable.from(
    updating,
    changed,
    view,
    index.onDidChange(() => updating.schedule(0)),
    index.onDidChangeFile((change) => data.noteChange(change)),
    gate.onDidChange(update),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && update()),
    view.onDidCollapseElement(({ element }) => repaintUnseen(element)),
    // Ages move on with no timer: they are worded afresh whenever the user comes back.
    view.onDidChangeVisibility(update),
    vscode.window.onDidChangeWindowState(update),
  );
}
