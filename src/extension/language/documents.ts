import * as vscode from "vscode";
import type { Span, TextEdit } from "../../core/text";
import type { GateState } from "../diagnostics/gate-states";
import { logError } from "../report-error";
import type { Services } from "../services";
import { isHandoffFile } from "../workspace/handoff-files";

/** Undefined for other Markdown, and for a handoff that cannot be read, which its diagnostic already says. */
export async function handoffState(services: Services, document: vscode.TextDocument): Promise<GateState | undefined> {
  if (!isHandoffFile(document.uri)) return undefined;
  try {
    return await services.gate.stateOf(document);
  } catch (error) {
    logError(services, error);
    return undefined;
  }
}

export function rangeOf(document: vscode.TextDocument, { start, end }: Span): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}

export function workspaceEdit(document: vscode.TextDocument, edits: readonly TextEdit[]): vscode.WorkspaceEdit {
  const change = new vscode.WorkspaceEdit();
  for (const edit of edits) change.replace(document.uri, rangeOf(document, edit), edit.text);
  return change;
}
