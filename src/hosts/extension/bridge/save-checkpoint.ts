import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { SaveBridgeInput, SaveBridgeResult, SavedBridge } from "../../../features/bridge/save-bridge";
import { describeBridgePreview, describeBridgeSave, describeNotNeeded } from "../../../features/bridge/wording";
import { describePatch } from "../../../secrets/patch";
import { draftLanguage } from "../configuration";
import { notify } from "../notify";
import { withProgress } from "../progress";
import { reportError } from "../report-error";
import { writeUnsavedEdits } from "../save/unsaved-edits";
import type { Services } from "../services";
import { projectOfActiveFile, readTarget, resolveProject, type Target } from "../targets";

export async function saveCheckpoint(services: Services, target?: Target): Promise<void> {
  // A file that is open says which repository of several is meant, whichever had the newest session.
  const project = target ? readTarget(target).projectRoot : await projectOfActiveFile(services);
  const root = project ?? (await resolveProject(services, target));
  if (!root) return;
  const input = { cwd: root, project, transcript: readTarget(target).session?.path, language: draftLanguage(root) };
  await finishCheckpoint(services, input, await attemptSave(services, input));
}

async function attemptSave(services: Services, input: SaveBridgeInput): Promise<SaveBridgeResult | undefined> {
  if (!(await writeUnsavedEdits())) return undefined;
  return withProgress(t("Saving the checkpoint"), (work) => services.background.run("saveBridge", input, work));
}

/** Shows what would change, saves on the user's word, then offers to commit. */
export async function finishCheckpoint(
  services: Services,
  asked: SaveBridgeInput,
  first: SaveBridgeResult | undefined,
): Promise<void> {
  const { previews } = services;
  const run = (input: SaveBridgeInput): Promise<SaveBridgeResult | undefined> => attemptSave(services, input);
  let [input, result] = [asked, first];
  if (result?.kind === "not-needed") {
    if (!(await vscode.window.showInformationMessage(describeNotNeeded(), t("Save Anyway")))) return;
    input = { ...input, anyway: true };
    result = await run(input);
  }
  if (result?.kind === "preview") {
    const preview = previews.writeNew("checkpoint.diff", result.changes.map(describePatch).join("\n"));
    await vscode.window.showTextDocument(preview);
    // A dialog would keep the diff from scrolling, and a notification would fade while it is read.
    const options = { placeHolder: describeBridgePreview(result), ignoreFocusOut: true };
    const agreed = (await vscode.window.showQuickPick([t("Save"), t("Cancel")], options)) === t("Save");
    await previews.close(preview);
    result = agreed ? await run({ ...input, yes: true, force: result.replaces }) : undefined;
  }
  if (result?.kind === "saved") await announce(services, result);
}

async function announce(services: Services, saved: SavedBridge): Promise<void> {
  services.index.noteChange({ kind: "project", path: saved.handoffPath });
  await vscode.window.showTextDocument(vscode.Uri.file(saved.handoffPath));
  const offer = saved.commit;
  const actions = offer && {
    [t("Commit")]: async () => {
      const commit = await services.ports.git.commit(offer.root, offer.paths, offer.message);
      void notify("info", t("Committed as {0}.", commit.slice(0, 7)));
    },
  };
  notify("info", describeBridgeSave(saved).join(" "), actions).catch((error: unknown) => reportError(services, error));
}
