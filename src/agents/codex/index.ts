import { join } from "node:path";
import { t } from "@vscode/l10n";
import { JsonlSource } from "../../sessions/jsonl/source";
import { type Agent, NOT_SUPPORTED, type Setup } from "../agent";
import { COMMON_DIALECT } from "../dialect";
import { jsonHooksPart } from "../setup/json-parts";
import { nativeCall, serverCommand } from "../setup/launcher";
import { folderOf } from "../setup/part";
import { skillPart } from "../setup/skill";
import { tomlServerPart } from "../setup/toml-part";
import { codexReader } from "./reader";

const EXTENSION = "openai.chatgpt";

const folder = folderOf(codexReader);

const setup: Setup = {
  folder,
  note: () => t("Codex asks you once to trust the new hooks, and calls the skill $handoff."),
  parts(machine, launcher) {
    const call = nativeCall(launcher);
    return [
      skillPart(join(folder(machine), "skills", "handoff", "SKILL.md"), { call }),
      jsonHooksPart(join(folder(machine), "hooks.json"), `${call} hook --agent codex`, [
        { event: "SessionStart", timeout: 30 },
        { event: "PreCompact", timeout: 30 },
        { event: "SessionEnd", timeout: 3 },
        { event: "Stop", timeout: 30 },
      ]),
      // Codex starts a server with almost no environment, and the server has to find the transcripts.
      tomlServerPart(join(folder(machine), "config.toml"), serverCommand(launcher), {
        env_vars: ["CODEX_HOME", "HANDOFF_HOME"],
      }),
    ];
  },
};

export const codex: Agent = {
  id: "codex",
  name: "Codex",
  sources: [new JsonlSource(codexReader)],
  // Codex cuts a hook's text at 2,500 tokens, which it estimates from bytes.
  hooks: { ...COMMON_DIALECT, cap: 9_000, measure: (text) => new TextEncoder().encode(text).length },
  setup,
  terminal: { program: "codex", flags: [] },
  panel: {
    id: "codex-extension",
    label: () => t("{0} extension", codex.name),
    isInstalled: (editor) => editor.hasExtension(EXTENSION),
    // The extension takes no prompt, so the prompt goes by the clipboard.
    async start(editor, prompt) {
      await editor.activateExtension(EXTENSION);
      if (!(await editor.hasCommands("chatgpt.openSidebar", "chatgpt.newChat"))) return false;
      await editor.copy(prompt);
      await editor.runCommand("chatgpt.openSidebar");
      await editor.runCommand("chatgpt.newChat");
      editor.inform(t("The prompt is on the clipboard. Paste it into the new Codex chat."));
      return true;
    },
  },
  headless: {
    program: "codex",
    args: [
      ..."exec --sandbox read-only --ephemeral --skip-git-repo-check --disable hooks --disable shell_tool".split(" "),
      // The server needs a command even to be turned off.
      ...[
        "-c",
        'mcp_servers.handoff.command="none"',
        "-c",
        "mcp_servers.handoff.enabled=false",
        "-c",
        'web_search="disabled"',
        "-",
      ],
    ],
  },
  caller: { clientName: /^codex/, shellVariables: ["CODEX_THREAD_ID", "CODEX_SESSION_ID"], requestKey: "threadId" },
  commands: { clear: "/new", compact: "/compact", compactTakesIntent: false },
  contextReport: NOT_SUPPORTED,
};
