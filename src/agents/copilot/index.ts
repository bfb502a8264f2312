import { join } from "node:path";
import { JsonlSource } from "../../sessions/jsonl/source";
import { type Agent, NOT_SUPPORTED, type Setup } from "../agent";
import { byEventName, COMMON_DIALECT, type HookInput, type HookKind } from "../dialect";
import { jsonServerPart, ownHooksFilePart } from "../setup/json-parts";
import { nativeCall, posixCall, serverCommand } from "../setup/launcher";
import { folderOf } from "../setup/part";
import { skillPart } from "../setup/skill";
import { copilotReader } from "./reader";

const EVENTS = ["sessionStart", "userPromptSubmitted", "preCompact", "sessionEnd", "agentStop"];

const folder = folderOf(copilotReader);

const setup: Setup = {
  folder,
  parts(machine, launcher) {
    const handler = {
      type: "command",
      bash: `${posixCall(launcher)} hook --agent copilot`,
      ...(launcher.batch && { powershell: `${nativeCall(launcher)} hook --agent copilot` }),
      timeoutSec: 30,
    };
    const hooks = Object.fromEntries(EVENTS.map((event) => [event, [handler]]));
    return [
      skillPart(join(folder(machine), "skills", "handoff", "SKILL.md"), { call: nativeCall(launcher) }),
      ownHooksFilePart(join(folder(machine), "hooks", "handoff.json"), { version: 1, hooks }),
      jsonServerPart(join(folder(machine), "mcp-config.json"), serverCommand(launcher), {
        type: "local",
        tools: ["*"],
      }),
    ];
  },
};

/** A hook's input does not name the event, but each event has a field of its own. */
const EVENT_FIELDS: readonly (readonly [string, HookKind])[] = [
  ["stopReason", "stop"],
  ["trigger", "pre-compact"],
  ["reason", "end"],
  ["prompt", "prompt"],
  ["source", "start"],
];

/** VS Code Chat runs Copilot CLI's hooks too. It names the event, and reads a reply only under `hookSpecificOutput`. */
const isFromEditor = (input: HookInput): boolean => "hook_event_name" in input;
const editorEvent = byEventName({
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  PreCompact: "pre-compact",
  Stop: "stop",
  SessionEnd: "end",
});

export const copilot: Agent = {
  id: "copilot",
  name: "Copilot CLI",
  sources: [new JsonlSource(copilotReader)],
  hooks: {
    ...COMMON_DIALECT,
    kindOf: (input) => (isFromEditor(input) ? editorEvent(input) : EVENT_FIELDS.find(([field]) => field in input)?.[1]),
    output(reply, input) {
      const fields =
        "block" in reply ? { decision: "block", reason: reply.block } : { additionalContext: reply.context };
      return isFromEditor(input)
        ? { ...fields, hookSpecificOutput: { hookEventName: input.hook_event_name, ...fields } }
        : fields;
    },
    cap: 20_000,
    compactionMark: "session.compaction_complete",
  },
  setup,
  terminal: { program: "copilot", flags: ["-i"] },
  panel: NOT_SUPPORTED,
  headless: {
    program: "copilot",
    args: "-s --available-tools=none --disable-builtin-mcps --disable-mcp-server handoff --no-ask-user --no-custom-instructions".split(
      " ",
    ),
  },
  caller: {
    clientName: /^(?:copilot-cli|github-copilot)/,
    shellVariables: ["COPILOT_AGENT_SESSION_ID"],
    serverVariable: "COPILOT_AGENT_SESSION_ID",
  },
  commands: { clear: "/clear", compact: "/compact", compactTakesIntent: true },
  contextReport: NOT_SUPPORTED,
};
