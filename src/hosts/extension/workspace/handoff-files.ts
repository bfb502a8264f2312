import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { ListedHandoff } from "../../../features/list/list";
import { portableRelative } from "../../../platform/paths";
import { shorten } from "../../../platform/text";
import { isHandoffPath } from "../../../project/handoff-names";

/** From the workspace folder where there is one, as what the folders above it are called says nothing about a file. */
export function workspacePath(path: string): string {
  return vscode.workspace.asRelativePath(vscode.Uri.file(path), false);
}

export function isHandoffFile(uri: vscode.Uri): boolean {
  return uri.scheme === "file" && isHandoffPath(workspacePath(uri.fsPath));
}

/** What a list calls a handoff: its module, else its path from the project or from `.claude`. */
export function handoffName({ path, projectRoot, module, format, summary }: ListedHandoff): string {
  if (format === "brief") return t("Side task: {0}", shorten(summary, 60));
  return module ?? portableRelative(projectRoot, path).replace(/^\.claude\//, "");
}

/** The file in a tab, be that a text editor or the handoff editor. */
export function uriOfTab(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;
}

/** The handoffs that are open in a tab and lie in no folder of the workspace, as the sample's does. */
export function handoffsOpenElsewhere(): vscode.Uri[] {
  const open = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).flatMap((tab) => uriOfTab(tab) ?? []);
  const outside = open.filter((uri) => isHandoffFile(uri) && !vscode.workspace.getWorkspaceFolder(uri));
  return [...new Map(outside.map((uri) => [uri.fsPath, uri])).values()];
}
