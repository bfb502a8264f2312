import * as vscode from "vscode";
import type { Span, TextEdit } from "../../../platform/text";
import { logError } from "../report-error";
import type { Services } from "../services";

/** Undefined for a handoff that cannot be read, which its diagnostic already says. */
export async function ifReadable<Result>(services: Services, reading: Promise<Result>): Promise<Result | undefined> {
  try {
    return await reading;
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
