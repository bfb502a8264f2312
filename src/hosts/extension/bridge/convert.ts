import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { convert } from "../../../features/convert/convert";
import { runCommand } from "../commands";
import { draftLanguage } from "../configuration";
import { notify } from "../notify";
import { writeUnsavedEdits } from "../save/unsaved-edits";
import type { Services } from "../services";
import { resolveHandoff, resolveProject, type Target } from "../targets";

export async function convertHandoff(services: Services, target?: Target): Promise<void> {
  const uri = await resolveHandoff(services, target);
  const root = uri && (await resolveProject(services, uri));
  if (!uri || !root || !(await writeUnsavedEdits(root))) return;

  const archived = await convert(services.ports, { path: uri.fsPath, language: draftLanguage(root) });
  if (!archived) {
    void notify("info", t("Only a free-form handoff can be converted."));
    return;
  }
  services.index.noteChange({ kind: "project", path: uri.fsPath });
  await runCommand("handoff.openEditor", uri);
  void notify("info", t("Converted to a PRD, with all of its text. The original is kept in {0}.", archived), {
    [t("Compare")]: () => vscode.commands.executeCommand("vscode.diff", vscode.Uri.file(archived), uri),
  });
}
