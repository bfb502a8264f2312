import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { describeNotice } from "../../../features/save/wording";
import { sessionName } from "../../../log/layout";
import { HandoffError } from "../../../platform/errors";
import { notify } from "../notify";
import type { Pages } from "../pages";
import { withProgress } from "../progress";
import type { Services } from "../services";
import { resolveHandoff, resolveSession, type Target } from "../targets";

export async function openLog(services: Services, target?: Target): Promise<void> {
  const uri = await resolveHandoff(services, target);
  if (!uri) return;
  const { log } = await services.gate.factsOf(await vscode.workspace.openTextDocument(uri));
  if (!log) throw new HandoffError({ code: "no-log", path: uri.fsPath });
  await vscode.window.showTextDocument(vscode.Uri.file(log.path), { viewColumn: vscode.ViewColumn.Beside });
  await vscode.commands.executeCommand("workbench.action.files.setActiveEditorReadonlyInSession");
}

export async function refreshLog(services: Services, target?: Target): Promise<void> {
  const uri = await resolveHandoff(services, target);
  if (!uri) return;
  const result = await withProgress(t("Refreshing the LOG"), (work) =>
    services.background.run("refreshLog", { path: uri.fsPath }, work),
  );
  services.index.noteChange({ kind: "project", path: result.manifest_path });
  void notify("info", [describeRefresh(result.added), ...result.notices.map(describeNotice)].join(" "));
}

function describeRefresh(added: number): string {
  if (added === 0) return t("The LOG is up to date, with nothing new to file.");
  return added === 1 ? t("The LOG has 1 new item to file.") : t("The LOG has {0} new items to file.", added);
}

export async function previewLog(services: Services, previews: Pages, target?: Target): Promise<void> {
  const session = await resolveSession(services, target);
  if (!session) return;
  const text = await withProgress(t("Reading the session"), (work) =>
    services.background.run("previewLogText", session.path, work),
  );
  await vscode.window.showTextDocument(previews.write(`LOG-${sessionName(session.id)}.md`, text));
}
