import * as vscode from "vscode";
import type { Panel, PanelHost } from "../../../agents/agent";
import { openingLine } from "../../../sessions/words/typed-text";
import { notify } from "../notify";
import type { LaunchTarget } from "./target";

const editor: PanelHost = {
  uriScheme: vscode.env.uriScheme,
  hasExtension: (id) => vscode.extensions.getExtension(id) !== undefined,
  activateExtension: async (id) => {
    await vscode.extensions.getExtension(id)?.activate();
  },
  hasChatParticipant: () =>
    vscode.extensions.all.some(({ packageJSON }) => {
      const { contributes } = packageJSON as { contributes?: { chatParticipants?: unknown[] } };
      return Boolean(contributes?.chatParticipants?.length);
    }),
  async hasCommands(...ids) {
    const known = await vscode.commands.getCommands(true);
    return ids.every((id) => known.includes(id));
  },
  runCommand: async (id, ...args) => vscode.commands.executeCommand(id, ...args),
  fileUri: (path) => vscode.Uri.file(path),
  async openLink(authority, path, parameter, text) {
    const query = `${parameter}=${encodeURIComponent(text)}`;
    return vscode.env.openExternal(vscode.Uri.from({ scheme: vscode.env.uriScheme, authority, path, query }));
  },
  copy: async (text) => vscode.env.clipboard.writeText(text),
  inform: (message) => void notify("info", message),
};

/** A panel's agent works in a workspace folder, which need not be the project, so it gets the briefing's full path. */
export function inPanel(panel: Panel): LaunchTarget {
  return {
    id: panel.id,
    label: () => panel.label(),
    isInstalled: () => panel.isInstalled(editor),
    start: ({ briefingPath }) => panel.start(editor, openingLine(briefingPath), briefingPath),
  };
}
