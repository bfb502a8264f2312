import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { SaveInput, SaveQuestion } from "../../../features/save/destination";
import { describeNotice, describeQuestion } from "../../../features/save/wording";
import { portableRelative } from "../../../platform/paths";
import { finishCheckpoint } from "../bridge/save-checkpoint";
import { runCommand } from "../commands";
import { draftLanguage } from "../configuration";
import { notify, withoutIcons } from "../notify";
import { withProgress } from "../progress";
import type { Services } from "../services";
import { resolveSession, type Target } from "../targets";
import { writeUnsavedEdits } from "./unsaved-edits";

/** Saves the target's session in its project's format. */
export async function saveSession(services: Services, target?: Target): Promise<void> {
  const session = await resolveSession(services, target);
  if (!session) return;
  // `cwd` stands in for the session's own folder where that is spelt for another system.
  await saveAsking(services, { cwd: services.index.folders[0] ?? session.cwd, transcript: session.path });
}

/** Saves, asking whatever the save needs to know, and ends in the handoff editor. */
export async function saveAsking(services: Services, input: SaveInput): Promise<void> {
  if (!(await writeUnsavedEdits())) return;
  const request = { language: draftLanguage(input.project ?? input.cwd), ...input };
  const { format, root, result } = await withProgress(t("Saving the handoff"), (work) =>
    services.background.run("save", request, work),
  );
  if (format === "bridge") return finishCheckpoint(services, request, result);

  if (result.kind === "question") {
    const answer = await ask(result.question);
    if (answer) await saveAsking(services, { ...input, ...answer });
    return;
  }
  services.index.noteChange({ kind: "project", path: result.handoff_path });
  services.index.noteChange({ kind: "project", path: result.manifest_path });
  await runCommand("handoff.openEditor", vscode.Uri.file(result.handoff_path));
  const name = portableRelative(root, result.handoff_path);
  const resume = (): Promise<void> => runCommand("handoff.resume", vscode.Uri.file(result.handoff_path));
  // A notification with a button is shown whole, and one without is cut off after a line.
  void notify(
    "info",
    [t("Saved {0}.", name), ...result.notices.map(describeNotice)].join(" ").replaceAll(result.handoff_path, name),
    {
      [t("Resume")]: resume,
    },
  );
}

export async function ask(question: SaveQuestion): Promise<Partial<SaveInput> | undefined> {
  const { message, choices } = describeQuestion(question);
  // A quick pick would cut a long sentence short, and a dialog has room for few buttons.
  if (choices.length <= 2) {
    const buttons = choices.map(({ label, input }) => ({ title: label, input }));
    return (await vscode.window.showWarningMessage(message, { modal: true }, ...buttons))?.input;
  }
  const items = choices.map(({ label, input }) => ({ label: withoutIcons(label), input }));
  const options = { title: t("Save Handoff"), placeHolder: message, ignoreFocusOut: true };
  return (await vscode.window.showQuickPick(items, options))?.input;
}
