import { isUtf8 } from "node:buffer";
import * as vscode from "vscode";
import { orNothing } from "../../../platform/errors";

/** Whether VS Code took a file for UTF-8 that is not. Saving the document would then destroy the characters that it missed. */
export async function isMisread(document: vscode.TextDocument): Promise<boolean> {
  if (!document.encoding.startsWith("utf8") || !document.getText().includes("\ufffd")) return false;
  const bytes = await orNothing(Promise.resolve(vscode.workspace.fs.readFile(document.uri)));
  return bytes !== undefined && !isUtf8(bytes);
}
