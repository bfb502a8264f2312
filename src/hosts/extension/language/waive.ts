import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { waiveItems } from "../../../features/edit/filing";
import { validateWaiverReason } from "../../../features/edit/wording";
import { parsedHandoffOf } from "../diagnostics/parsed-handoff";
import type { Services } from "../services";
import { resolveHandoff, type Target } from "../targets";
import { workspaceEdit } from "./documents";

/** Asks for the reason, then waives the ids in the handoff as it stands after the question. */
export async function waive(services: Services, target?: Target, ids: readonly string[] = []): Promise<void> {
  const uri = ids.length > 0 ? await resolveHandoff(services, target) : undefined;
  if (!uri) return;
  const reason = await vscode.window.showInputBox({
    prompt: t("Why can the next session do without {0}?", ids.join(", ")),
    placeHolder: t("For example: only an acknowledgement"),
    validateInput: validateWaiverReason,
  });
  if (reason === undefined) return;
  const document = await vscode.workspace.openTextDocument(uri);
  const { handoff } = await parsedHandoffOf(services, document);
  await vscode.workspace.applyEdit(workspaceEdit(document, waiveItems(handoff, ids, reason)));
}
