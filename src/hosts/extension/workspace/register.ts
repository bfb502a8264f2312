import { basename, dirname, join } from "node:path";
import * as vscode from "vscode";
import type { WatchedPlaces } from "../../../features/list/overview";
import { isInside } from "../../../platform/paths";
import { holdsNoHandoffs, isHandoffPath } from "../../../project/handoff-names";
import { registerCommands } from "../commands";
import { logError } from "../report-error";
import type { Services } from "../services";
import { FoldedTask } from "./folded-task";
import { FolderWatcher, watchFiles } from "./folder-watcher";
import { workspacePath } from "./handoff-files";

/** What Handoff reads under `.claude`, apart from the handoffs. Agents keep much else there, whole worktrees included. */
const PROJECT_DATA = /(?:^|\/)\.claude\/(?:handoff\.json$|(?:ata|plans|batons)\/.*\.(?:md|json)$)/;

/** Fills the index and keeps it current. Nothing polls: every scan answers an event. */
export function registerWorkspace(services: Services): vscode.Disposable {
  const { index } = services;
  const onError = (error: unknown): void => logError(services, error);
  let outside = vscode.Disposable.from();

  const rewatch = new FoldedTask(async () => {
    const { folders } = index;
    const places = folders.length > 0 ? await services.background.run("findWatchedPlaces", folders) : undefined;
    outside.dispose();
    outside = places ? watchOutside(services, places) : vscode.Disposable.from();
  }, onError);

  const restart = async (): Promise<void> => {
    await Promise.all([rewatch.run(), index.refresh()]);
    await vscode.commands.executeCommand("setContext", "handoff.indexed", true);
  };
  void restart();

  return vscode.Disposable.from(
    rewatch,
    { dispose: () => void outside.dispose() },
    watchFiles("**/*", (path, event) => void onWorkspaceFile(services, path, event).catch(onError)),
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("handoff.sessions")) void restart();
    }),
    registerCommands(services, {
      "handoff.refresh": async () => {
        for (const path of index.folders) index.noteChange({ kind: "project", path });
        await vscode.window.withProgress({ location: { viewId: "handoff.tree" } }, () => index.refresh());
      },
    }),
  );
}

/** A folder that is moved in or deleted gives one event, and none for the files in it. */
async function onWorkspaceFile({ index, ports }: Services, path: string, event: string): Promise<void> {
  if (!index.folders.some((folder) => isInside(folder, path))) return;
  const relative = workspacePath(path);
  const matters =
    isHandoffPath(relative) ||
    PROJECT_DATA.test(relative) ||
    (event === "delete" && (relative.includes(".claude") || index.handoffs.some((it) => isInside(path, it.path)))) ||
    (event === "create" && isSearched(relative) && (await ports.files.stat(path))?.kind === "folder");
  if (matters) index.noteChange({ kind: "project", path });
}

function isSearched(relative: string): boolean {
  return !relative.split("/").some((name, depth, names) => holdsNoHandoffs(name, names[depth - 1] ?? ""));
}

/** Watches what lies outside the workspace: transcripts, personal batons, and a project root above an open folder. */
function watchOutside({ index }: Services, places: WatchedPlaces): vscode.Disposable {
  const { transcriptFolders, rootsAbove, batonLedger } = places;
  const watch = (kind: "project" | "transcript" | "baton", folder: string, pattern: string): FolderWatcher =>
    new FolderWatcher(folder, pattern, (path) => index.noteChange({ kind, path }));

  return vscode.Disposable.from(
    ...transcriptFolders.map(({ path, glob }) => watch("transcript", path, glob)),
    ...rootsAbove.map((root) => watch("project", join(root, ".claude"), "**/*.{md,json}")),
    watch("baton", dirname(batonLedger), basename(batonLedger)),
  );
}
