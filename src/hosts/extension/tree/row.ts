import * as vscode from "vscode";
import type { RowTarget } from "../targets";

/** A row of the tree. VS Code hands it to the row's commands, as their target. */
export interface Row extends RowTarget {
  /** Stable, so that selection and folding survive a refresh. */
  readonly id: string;
  /** What the menus in the manifest match on. */
  readonly kind?: string;
  readonly label: string;
  readonly description?: string;
  /** Plain text, a line each: titles and summaries are untrusted. */
  readonly tooltip?: readonly (string | undefined)[];
  readonly icon?: vscode.ThemeIcon;
  readonly command?: { readonly id: string; readonly args: readonly unknown[] };
  /** Called only when the row is unfolded. */
  readonly children?: () => Row[];
  readonly unfolded?: boolean;
}

export function icon(name: string, colour?: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(name, colour === undefined ? undefined : new vscode.ThemeColor(colour));
}

export function dotted(...parts: readonly (string | undefined | false)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function treeItemOf(row: Row): vscode.TreeItem {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const tooltip = row.tooltip?.filter(Boolean);
  const folding = row.children ? (row.unfolded ? Expanded : Collapsed) : None;
  return Object.assign(new vscode.TreeItem(row.label, folding), {
    id: row.id,
    description: row.description,
    tooltip: tooltip?.join("\n"),
    // An icon says nothing to a screen reader, and the tooltip has its meaning in words.
    accessibilityInformation: tooltip && { label: [...new Set([row.label, ...tooltip])].join(", ") },
    iconPath: row.icon,
    contextValue: row.kind,
    command: row.command && { title: row.label, command: row.command.id, arguments: [...row.command.args] },
  });
}
