// A panel's agent works in a workspace folder, which need not be the project, so these name the briefing's full path.
import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { AGENT_NAMES } from "../../../sessions/session";
import { notify } from "../notify";
import { type LaunchTarget, openingLine } from "./target";

const CLAUDE_EXTENSION = "anthropic.claude-code";
const CODEX_EXTENSION = "openai.chatgpt";

/** Opens one of the editor's own links, with the text as its only parameter. */
async function openLink(authority: string, path: string, parameter: string, text: string): Promise<boolean> {
  const query = `${parameter}=${encodeURIComponent(text)}`;
  return vscode.env.openExternal(vscode.Uri.from({ scheme: vscode.env.uriScheme, authority, path, query }));
}

async function hasCommands(...ids: string[]): Promise<boolean> {
  const known = await vscode.commands.getCommands(true);
  return ids.every((id) => known.includes(id));
}

export const claudeCodePanel: LaunchTarget = {
  id: "claude-code-extension",
  label: () => t("{0} extension", AGENT_NAMES["claude-code"]),
  isInstalled: () => vscode.extensions.getExtension(CLAUDE_EXTENSION) !== undefined,
  start: ({ briefingPath }) => openLink(CLAUDE_EXTENSION, "/open", "prompt", openingLine(briefingPath)),
};

/** It takes no prompt, so the line goes by the clipboard. */
export const codexPanel: LaunchTarget = {
  id: "codex-extension",
  label: () => t("{0} extension", AGENT_NAMES.codex),
  isInstalled: () => vscode.extensions.getExtension(CODEX_EXTENSION) !== undefined,
  async start({ briefingPath }) {
    await vscode.extensions.getExtension(CODEX_EXTENSION)?.activate();
    if (!(await hasCommands("chatgpt.openSidebar", "chatgpt.newChat"))) return false;
    await vscode.env.clipboard.writeText(openingLine(briefingPath));
    await vscode.commands.executeCommand("chatgpt.openSidebar");
    await vscode.commands.executeCommand("chatgpt.newChat");
    void notify("info", t("The prompt is on the clipboard. Paste it into the new Codex chat."));
    return true;
  },
};

export const cursorPanel: LaunchTarget = {
  id: "cursor",
  label: () => "Cursor",
  isInstalled: () => vscode.env.uriScheme === "cursor",
  start: ({ briefingPath }) => openLink("anysphere.cursor-deeplink", "/prompt", "text", openingLine(briefingPath)),
};

/** The chat's commands exist in every edition, but nothing answers without an extension that takes part in it. */
function hasChatParticipant(): boolean {
  return vscode.extensions.all.some(({ packageJSON }) => {
    const { contributes } = packageJSON as { contributes?: { chatParticipants?: unknown[] } };
    return Boolean(contributes?.chatParticipants?.length);
  });
}

export const chatPanel: LaunchTarget = {
  id: "vscode-chat",
  label: () => AGENT_NAMES["vscode-chat"],
  isInstalled: async () =>
    hasChatParticipant() && (await hasCommands("workbench.action.chat.newChat", "workbench.action.chat.open")),
  async start({ briefingPath }) {
    await vscode.commands.executeCommand("workbench.action.chat.newChat");
    await vscode.commands.executeCommand("workbench.action.chat.open", {
      query: openingLine(briefingPath),
      // Without this the chat sends the line at once.
      isPartialQuery: true,
      attachFiles: [vscode.Uri.file(briefingPath)],
    });
    return true;
  },
};
