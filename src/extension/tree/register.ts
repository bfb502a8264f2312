import * as vscode from "vscode";
import type { Services } from "../services";
import { TreeData } from "./data";
import { type Row, treeItemOf } from "./row";

export function registerTree(services: Services): vscode.Disposable {
  const { index, gate } = services;
  const changed = new vscode.EventEmitter<undefined>();
  // VS Code folds these together, and asks for no rows while the view is hidden.
  const repaint = (): void => changed.fire(undefined);
  const data = new TreeData(services, repaint);

  const view = vscode.window.createTreeView<Row>("handoff.tree", {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: async (row) => (row ? row.children?.() : (await import("./root-rows")).rootRows(data)),
      getTreeItem: treeItemOf,
    },
  });

  return vscode.Disposable.from(
    changed,
    view,
    index.onDidChange(repaint),
    index.onDidChangeFile((change) => data.noteChange(change)),
    gate.onDidChange((state) => data.noteGateState(state)),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && repaint()),
    // Ages move on with no timer: they are worded afresh whenever the user comes back.
    view.onDidChangeVisibility(repaint),
    vscode.window.onDidChangeWindowState(repaint),
  );
}
