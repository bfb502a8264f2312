import { t } from "@vscode/l10n";
import { basename } from "node:path";
import * as vscode from "vscode";
import { HandoffError } from "../../../platform/errors";
import { isInside } from "../../../platform/paths";
import { notify } from "../notify";
import { isHandoffFile } from "../workspace/handoff-files";
import { isMisread } from "../workspace/misread";

/**
 * Writes out what the user has typed into a project's handoffs, or into any, so that a change on disk merges or archives those words.
 * False, after telling the user, when one cannot be written: the change must then wait.
 */
export async function writeUnsavedEdits(projectRoot?: string): Promise<boolean> {
  const edited = vscode.workspace.textDocuments.filter(
    ({ isDirty, uri }) => isDirty && isHandoffFile(uri) && (!projectRoot || isInside(projectRoot, uri.fsPath)),
  );
  for (const document of edited) {
    if (await isMisread(document)) throw new HandoffError({ code: "uncertain-encoding", path: document.fileName });
    if ((await document.save()) || !document.isDirty) continue;
    const name = basename(document.fileName);
    void notify("warning", t("{0} has edits that could not be written. Save or revert it, then try again.", name));
    return false;
  }
  return true;
}
