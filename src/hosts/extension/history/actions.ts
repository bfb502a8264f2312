import { basename } from "node:path";
import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { restoreVersion, type Version } from "../../../features/history/history";
import { samePath } from "../../../platform/paths";
import { describeAge } from "../../../platform/wording";
import { runCommand } from "../commands";
import { notify, withoutIcons } from "../notify";
import type { Pages } from "../pages";
import { writeUnsavedEdits } from "../save/unsaved-edits";
import type { Services } from "../services";
import { readTarget, resolveHandoff, resolveProject, type Target } from "../targets";

interface Chosen {
  readonly handoff: vscode.Uri;
  readonly version: Version;
}

export async function compareWithVersion(services: Services, pages: Pages, target?: Target): Promise<void> {
  const chosen = await chooseVersion(services, target, t("Pick the version to compare with"));
  if (chosen) await compare(services, pages, chosen);
}

export async function restoreChosenVersion(services: Services, target?: Target): Promise<void> {
  const chosen = await chooseVersion(services, target, t("Pick the version to restore"));
  if (chosen) await restore(services, chosen.handoff, chosen.version.path);
}

async function chooseVersion(
  services: Services,
  target: Target | undefined,
  placeHolder: string,
): Promise<Chosen | undefined> {
  const handoff = await resolveHandoff(services, target);
  if (!handoff) return undefined;
  const versions = await services.background.run("listVersions", { handoffPath: handoff.fsPath });
  if (versions.length === 0) {
    void notify(
      "info",
      t("{0} has no earlier version. A save keeps each one that it replaces.", basename(handoff.fsPath)),
    );
    return undefined;
  }
  const { versionPath } = readTarget(target);
  const items = versions.map((version) => ({
    label: describeAge(version.replacedAt, services.ports.now()),
    description: timeOf(version),
    detail: withoutIcons(version.summary),
    version,
  }));
  const picked =
    items.find(({ version }) => versionPath !== undefined && samePath(version.path, versionPath)) ??
    (await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true, matchOnDetail: true }));
  return picked && { handoff, version: picked.version };
}

function timeOf({ replacedAt }: Version): string {
  return new Date(replacedAt).toLocaleString(vscode.env.language);
}

async function compare({ ports }: Services, pages: Pages, { handoff, version }: Chosen): Promise<void> {
  const earlier = pages.write(basename(version.path), (await ports.files.readText(version.path)) ?? "");
  const title = t("{0} (until {1}) ↔ now", basename(handoff.fsPath), timeOf(version));
  // Without the override, each side would open in the handoff editor.
  await vscode.commands.executeCommand("vscode.diff", earlier, handoff, title, { override: false });
}

/** Asks nothing first: what it replaces is archived, and the notification offers to undo it. */
async function restore(services: Services, handoff: vscode.Uri, versionPath: string): Promise<void> {
  const root = await resolveProject(services, handoff);
  if (!root || !(await writeUnsavedEdits(root))) return;
  const handoffPath = handoff.fsPath;
  const { archivedPath } = await restoreVersion(services.ports, { handoffPath, versionPath });
  services.index.noteChange({ kind: "project", path: handoffPath });
  const undo = (): Promise<void> => runCommand("handoff.restoreVersion", { handoffPath, versionPath: archivedPath });
  const message = t("Restored {0}. The text that it replaced is in its history.", basename(handoffPath));
  void notify("info", message, archivedPath ? { [t("Undo")]: undo } : {});
}
