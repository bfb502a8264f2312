import { join } from "node:path";
import { JsonlSource } from "../../sessions/jsonl/source";
import { type Agent, NOT_SUPPORTED, type Setup } from "../agent";
import { byEventName, COMMON_DIALECT } from "../dialect";
import { jsonHooksPart, jsonServerPart } from "../setup/json-parts";
import { nativeCall, serverCommand } from "../setup/launcher";
import { folderOf } from "../setup/part";
import { skillPart } from "../setup/skill";
import { geminiReader } from "./reader";

const folder = folderOf(geminiReader);

const setup: Setup = {
  folder,
  rivalCommand: "commands/handoff.toml",
  parts(machine, launcher) {
    const call = nativeCall(launcher);
    const settings = join(folder(machine), "settings.json");
    return [
      skillPart(join(folder(machine), "skills", "handoff", "SKILL.md"), { call }),
      jsonHooksPart(settings, `${call} hook --agent gemini`, [
        { event: "SessionStart", timeout: 30_000 },
        { event: "BeforeAgent", timeout: 30_000 },
        // The automatic trigger fires before every model call, whether or not anything is compressed.
        { event: "PreCompress", matcher: "manual", timeout: 30_000 },
        { event: "SessionEnd", timeout: 10_000 },
        { event: "AfterAgent", timeout: 30_000 },
      ]),
      jsonServerPart(settings, serverCommand(launcher)),
    ];
  },
};

const kindOf = byEventName({
  SessionStart: "start",
  BeforeAgent: "prompt",
  PreCompress: "pre-compact",
  AfterAgent: "stop",
  SessionEnd: "end",
});

/** Gemini CLI escapes angle brackets in what a hook adds, and has no way to turn that off. */
const ESCAPE_NOTE =
  "Handoff: Gemini CLI has escaped the angle brackets below. Read &lt; as a less-than sign and &gt; as a greater-than sign. The LOG has the exact characters.";

export const gemini: Agent = {
  id: "gemini",
  name: "Gemini CLI",
  sources: [new JsonlSource(geminiReader)],
  hooks: {
    ...COMMON_DIALECT,
    kindOf: (input) => (input.trigger === "auto" ? undefined : kindOf(input)),
    output: (reply, input) =>
      COMMON_DIALECT.output(
        "context" in reply && /[<>]/.test(reply.context) ? { context: `${ESCAPE_NOTE}\n\n${reply.context}` } : reply,
        input,
      ),
    cap: 20_000,
    compactionMark: "<state_snapshot>",
  },
  setup,
  terminal: { program: "gemini", flags: ["-i"] },
  panel: NOT_SUPPORTED,
  headless: {
    program: "gemini",
    args: [
      "-p",
      "Do as the text above asks.",
      "--policy",
      "deny.toml",
      "-e",
      "none",
      "--allowed-mcp-server-names",
      "none",
    ],
    variables: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    files: { "deny.toml": '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n' },
  },
  caller: { clientName: /^gemini-cli/, shellVariables: ["GEMINI_SESSION_ID"], markerVariable: "GEMINI_CLI" },
  commands: { clear: "/clear", compact: "/compress", compactTakesIntent: false },
  contextReport: NOT_SUPPORTED,
};
