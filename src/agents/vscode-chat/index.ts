import { JsonlSource } from "../../sessions/jsonl/source";
import { type Agent, NOT_SUPPORTED } from "../agent";
import { vscodeChatReader } from "./reader";

const NEW_CHAT = "workbench.action.chat.newChat";
const OPEN_CHAT = "workbench.action.chat.open";

export const vscodeChat: Agent = {
  id: "vscode-chat",
  name: "VS Code Chat",
  sources: [new JsonlSource(vscodeChatReader)],
  hooks: NOT_SUPPORTED,
  setup: NOT_SUPPORTED,
  terminal: NOT_SUPPORTED,
  panel: {
    id: "vscode-chat",
    label: () => vscodeChat.name,
    // The commands exist in every edition, but nothing answers without an extension that takes part in the chat.
    isInstalled: async (editor) => editor.hasChatParticipant() && (await editor.hasCommands(NEW_CHAT, OPEN_CHAT)),
    async start(editor, query, briefingPath) {
      await editor.runCommand(NEW_CHAT);
      // Without `isPartialQuery` the chat sends the prompt at once.
      await editor.runCommand(OPEN_CHAT, { query, isPartialQuery: true, attachFiles: [editor.fileUri(briefingPath)] });
      return true;
    },
  },
  headless: NOT_SUPPORTED,
  caller: {
    clientName: /^(?:Visual Studio Code|Code - OSS|VSCodium|code-server)/,
    shellVariables: [],
    requestKey: "vscode.conversationId",
    mostReplyBytes: 8000,
  },
  commands: { clear: "/clear", compact: "/compact", compactTakesIntent: true },
  contextReport: NOT_SUPPORTED,
};
