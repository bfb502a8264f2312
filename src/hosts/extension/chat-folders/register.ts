import { dirname, join } from "node:path";
import * as vscode from "vscode";
import { logError } from "../report-error";
import type { Services } from "../services";

/** VS Code Chat's files name no folder. Where the editor does not say whose storage they are in, this leaves a note. */
export function registerChatFolders(services: Services): vscode.Disposable {
  const note = (): void => void noteFolders(services).catch((error: unknown) => logError(services, error));
  note();
  return vscode.workspace.onDidChangeWorkspaceFolders(note);
}

async function noteFolders(services: Services): Promise<void> {
  const own = services.context.storageUri?.fsPath;
  if (own === undefined) return;
  const { files } = services.ports;
  if (await files.stat(join(dirname(own), "workspace.json"))) return;
  const { FOLDERS_NOTE } = await import("../../../agents/vscode-chat/files");
  const path = join(own, FOLDERS_NOTE);
  const text = JSON.stringify({ folders: services.index.folders });
  if ((await files.readUtf8(path)) !== text) await files.write(path, text, { within: own });
}
