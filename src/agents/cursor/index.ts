import { join } from "node:path";
import { asArray } from "../../platform/fields";
import { JsonlSource } from "../../sessions/jsonl/source";
import { pathOfUri } from "../../sessions/editor-files";
import { type Agent, NOT_SUPPORTED, type Setup } from "../agent";
import { byEventName, COMMON_DIALECT, type Dialect } from "../dialect";
import { jsonHooksPart, jsonServerPart } from "../setup/json-parts";
import { nativeCall, serverCommand } from "../setup/launcher";
import { skillPart } from "../setup/skill";
import { databaseSource } from "./database";
import { NAME } from "./tools";
import { cursorFolder, transcriptReader } from "./transcript";

const EVENTS = { sessionStart: "start", preCompact: "pre-compact", stop: "stop", sessionEnd: "end" } as const;

const setup: Setup = {
  folder: cursorFolder,
  rivalCommand: "commands/handoff.md",
  parts(machine, launcher) {
    const [folder, call] = [cursorFolder(machine), nativeCall(launcher)];
    const hooks = Object.keys(EVENTS).map((event) => ({ event, timeout: 30 }));
    return [
      skillPart(join(folder, "skills", "handoff", "SKILL.md"), { call }),
      jsonHooksPart(join(folder, "hooks.json"), `${call} hook --agent cursor`, hooks, "flat"),
      jsonServerPart(join(folder, "mcp.json"), serverCommand(launcher)),
    ];
  },
};

const hooks: Dialect = {
  ...COMMON_DIALECT,
  // A reply to a turn that the user stopped would start it again.
  kindOf: (input) =>
    input.hook_event_name === "stop" && input.status !== "completed" ? undefined : byEventName(EVENTS)(input),
  inCommonTerms: (input) => ({
    session_id: input.conversation_id,
    // On Windows a root is spelt `/c:/…`.
    cwd: pathOfUri({ path: asArray(input.workspace_roots)[0] }),
    stop_hook_active: Number(input.loop_count) > 0,
    ...(input.hook_event_name === "sessionStart" && { source: "startup" }),
    ...input,
  }),
  output: (reply) => ("block" in reply ? { followup_message: reply.block } : { additional_context: reply.context }),
};

export const cursor: Agent = {
  id: "cursor",
  name: NAME,
  sources: [new JsonlSource(transcriptReader), databaseSource],
  hooks,
  setup,
  terminal: { program: "cursor-agent", flags: [] },
  panel: {
    id: "cursor",
    label: () => NAME,
    isInstalled: ({ uriScheme }) => uriScheme === "cursor",
    start: (editor, prompt) => editor.openLink("anysphere.cursor-deeplink", "/prompt", "text", prompt),
  },
  headless: NOT_SUPPORTED,
  caller: { clientName: /^cursor/i, shellVariables: ["CURSOR_CONVERSATION_ID"], markerVariable: "CURSOR_AGENT" },
  commands: { clear: "/new-chat", compact: "/summarize", compactTakesIntent: false },
  contextReport: NOT_SUPPORTED,
};
