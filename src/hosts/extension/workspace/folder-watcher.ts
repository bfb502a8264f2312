import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { ancestors, isInside, portableRelative, samePath } from "../../../platform/paths";

/** VS Code starts a watcher a little after it was asked to, and does not say when. */
const START_MS = 1_500;

/** Calls `listener` for each file that is created, changed or deleted. */
export function watchFiles(
  pattern: vscode.GlobPattern,
  listener: (path: string, event: "create" | "change" | "delete") => void,
): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  watcher.onDidCreate((uri) => listener(uri.fsPath, "create"));
  watcher.onDidChange((uri) => listener(uri.fsPath, "change"));
  watcher.onDidDelete((uri) => listener(uri.fsPath, "delete"));
  return watcher;
}

/**
 * Watches a folder that may not exist yet, or may go and come back. VS Code would poll for a missing folder,
 * so this watches the nearest one that exists. `listener` gets the folder itself when changes may have been missed.
 */
export class FolderWatcher {
  private watchers: vscode.Disposable[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly folder: string,
    private readonly pattern: string,
    private readonly listener: (path: string) => void,
  ) {
    this.arm();
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const watcher of this.watchers) watcher.dispose();
  }

  private nearest(): string {
    return ancestors(this.folder).find((folder) => existsSync(folder)) ?? this.folder;
  }

  private arm(): void {
    this.dispose();
    const nearest = this.nearest();
    const within = (folder: string, pattern: string): vscode.RelativePattern =>
      new vscode.RelativePattern(vscode.Uri.file(folder), pattern);
    const onTheWay = (path: string, event: string): void => {
      if (event !== "change" && isInside(path, this.folder)) this.arm();
    };
    // The folders above are watched too, because a folder that is deleted does not always report that itself.
    this.watchers = ancestors(nearest)
      .filter((folder) => !samePath(folder, this.folder))
      .slice(0, 2)
      .map((folder) => watchFiles(within(folder, portableRelative(folder, this.folder).split("/")[0] ?? ""), onTheWay));
    if (nearest === this.folder) this.watchers.push(watchFiles(within(nearest, this.pattern), this.listener));

    this.timer = setTimeout(() => {
      if (this.nearest() !== nearest) this.arm();
      else this.listener(this.folder);
    }, START_MS);
  }
}
