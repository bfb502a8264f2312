import { t } from "@vscode/l10n";
import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { HandoffError } from "../../platform/errors";
import { isInside, portableRelative } from "../../platform/paths";
import { createBoundaryFinder, findProjectRoot } from "../../project/root";
import type { SessionSummary } from "../../sessions/session";
import { withoutIcons } from "./notify";
import type { Services } from "./services";
import { pickSession } from "./session-picker";
import { handoffsOpenElsewhere, isHandoffFile, uriOfTab } from "./workspace/handoff-files";

/** What a row of the tree stands for. Each row sets the fields that apply to it. */
export interface RowTarget {
  readonly projectRoot?: string;
  readonly handoffPath?: string;
  /** An archived version of `handoffPath`. */
  readonly versionPath?: string;
  readonly session?: SessionSummary;
  readonly batonId?: string;
  /** An item of any session, such as `d3@1a2b3c4d`. */
  readonly ref?: string;
  /** The words of a rule. */
  readonly rule?: string;
  /** A step of `handoffPath`. */
  readonly step?: { readonly title: string; readonly offset: number };
}

/** A command's first argument: a file from a menu or another command, or a row of the tree. */
export type Target = vscode.Uri | RowTarget;

/** What the target itself names, with no guess and no question. A Uri is taken for a handoff. */
export function readTarget(target: Target | undefined): RowTarget {
  return target instanceof vscode.Uri ? { handoffPath: target.fsPath } : (target ?? {});
}

/** The target's handoff, else the active one, else the only one, else the user's pick. Undefined if they cancel. */
export async function resolveHandoff(
  { index, background }: Services,
  target?: Target,
): Promise<vscode.Uri | undefined> {
  const named = readTarget(target).handoffPath;
  if (named) return vscode.Uri.file(named);
  const active = uriOfTab(vscode.window.tabGroups.activeTabGroup.activeTab);
  if (active && isHandoffFile(active)) return active;

  await index.settled();
  const elsewhere = handoffsOpenElsewhere().length > 0;
  const handoffs = elsewhere
    ? await background.run("listHandoffs", { folders: foldersToSearch(index.folders) })
    : index.handoffs;
  const items = handoffs.map(({ path, projectRoot, summary }) => ({
    label: withoutIcons(portableRelative(projectRoot, path)),
    description: withoutIcons(basename(projectRoot)),
    detail: withoutIcons(summary),
    path,
  }));
  if (items.length === 0) throw new HandoffError({ code: "no-handoff", cwd: workspaceName(index.folders) });
  const picked = await onlyOrPicked(items, t("Pick a handoff"));
  return picked && vscode.Uri.file(picked.path);
}

/** The workspace's folders, and those of the handoffs that are open from outside it. */
export function foldersToSearch(folders: readonly string[]): string[] {
  return [...folders, ...handoffsOpenElsewhere().map(({ fsPath }) => dirname(fsPath))];
}

/** The target's session, else the one obvious session, else the user's pick. Undefined if they cancel. */
export async function resolveSession(services: Services, target?: Target): Promise<SessionSummary | undefined> {
  const { session, projectRoot } = readTarget(target);
  if (session) return session;
  const { index } = services;
  await index.refresh();
  const sessions = projectRoot ? await services.background.run("listSessions", [projectRoot]) : index.sessions;
  if (sessions.length === 0) {
    throw new HandoffError({ code: "no-session", cwd: projectRoot ?? workspaceName(index.folders) });
  }
  return pickSession(sessions, services.ports.now());
}

/** The root of the target's project, else of the only workspace folder, else of the one that the user picks. */
export async function resolveProject(services: Services, target?: Target): Promise<string | undefined> {
  const { projectRoot, handoffPath, session } = readTarget(target);
  if (projectRoot) return projectRoot;
  const folder = session?.cwd ?? (handoffPath && dirname(handoffPath)) ?? (await pickFolder(services.index.folders));
  return folder && findProjectRoot(services.ports, folder);
}

/** The repository or workspace around the file in the active tab, if that is in one of the window's folders. */
export async function projectOfActiveFile({ ports, index }: Services): Promise<string | undefined> {
  const path = uriOfTab(vscode.window.tabGroups.activeTabGroup.activeTab)?.fsPath;
  return path && index.folders.some((folder) => isInside(folder, path))
    ? createBoundaryFinder(ports)(dirname(path))
    : undefined;
}

async function pickFolder(folders: readonly string[]): Promise<string | undefined> {
  if (folders.length === 0) {
    void vscode.window.showInformationMessage(t("Open a project folder first."));
    return undefined;
  }
  const items = folders.map((path) => ({ label: withoutIcons(basename(path)), description: withoutIcons(path), path }));
  return (await onlyOrPicked(items, t("Pick a project")))?.path;
}

async function onlyOrPicked<Item extends vscode.QuickPickItem>(
  items: readonly Item[],
  placeHolder: string,
): Promise<Item | undefined> {
  if (items.length === 1) return items[0];
  return vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true, matchOnDetail: true });
}

function workspaceName(folders: readonly string[]): string {
  return folders.join(", ") || t("this window");
}
