import { Text } from "@codemirror/state";
import * as vscode from "vscode";
import type { SharedDocument } from "../../../features/edit/sync/document-sync";
import { withLf } from "../../../platform/text";

/**
 * Presents a text document with LF line ends. Edits go by line and column, and VS Code gives inserted text the
 * document's own line ends. It also refuses an edit when the document has changed since this process last saw it.
 */
export function shareDocument(document: vscode.TextDocument): SharedDocument {
  return {
    text: () => withLf(document.getText()),
    async apply(edits) {
      const positionAt = positionsIn(document);
      const change = new vscode.WorkspaceEdit();
      for (const { start, end, text } of edits) {
        change.replace(document.uri, new vscode.Range(positionAt(start), positionAt(end)), text);
      }
      return vscode.workspace.applyEdit(change);
    },
  };
}

/** Turns offsets into the LF text into positions in the document. */
export function positionsIn(document: vscode.TextDocument): (offset: number) => vscode.Position {
  const text = Text.of(document.getText().split(/\r?\n/));
  return (offset) => {
    const line = text.lineAt(Math.min(offset, text.length));
    return new vscode.Position(line.number - 1, offset - line.from);
  };
}

/** Turns an offset into the document into one into its LF text. */
export function toLfOffset(document: vscode.TextDocument, offset: number): number {
  return withLf(document.getText().slice(0, offset)).length;
}
