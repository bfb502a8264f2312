import { join } from "node:path";
import { JsonlSource } from "../../sessions/jsonl/source";
import { type Agent, NOT_SUPPORTED, type Setup } from "../agent";
import { COMMON_DIALECT } from "../dialect";
import { type HookEntry, jsonHooksPart, jsonServerPart } from "../setup/json-parts";
import { nativeCall, serverCommand } from "../setup/launcher";
import { skillPart } from "../setup/skill";
import { qwenReader, settingsFolder } from "./reader";

const EVENTS = ["SessionStart", "PreCompact", "SessionEnd", "Stop"];

const setup: Setup = {
  folder: settingsFolder,
  rivalCommand: "commands/handoff.md",
  parts(machine, launcher) {
    const call = nativeCall(launcher);
    const settings = join(settingsFolder(machine), "settings.json");
    // On Windows its own choice of shell depends on the terminal that it was started in.
    const shell = launcher.batch ? "powershell" : undefined;
    // Old releases count milliseconds, and new ones still read a number this large so.
    const hooks = EVENTS.map((event): HookEntry => ({ event, timeout: 30_000, shell }));
    return [
      skillPart(join(settingsFolder(machine), "skills", "handoff", "SKILL.md"), { call }),
      jsonHooksPart(settings, `${call} hook --agent qwen`, hooks),
      jsonServerPart(settings, serverCommand(launcher)),
    ];
  },
};

export const qwen: Agent = {
  id: "qwen",
  name: "Qwen Code",
  sources: [new JsonlSource(qwenReader)],
  hooks: COMMON_DIALECT,
  setup,
  terminal: { program: "qwen", flags: ["-i"] },
  panel: NOT_SUPPORTED,
  headless: NOT_SUPPORTED,
  caller: { clientName: /^qwen/, shellVariables: ["QWEN_CODE_SESSION_ID"], markerVariable: "QWEN_CODE" },
  commands: { clear: "/clear", compact: "/compress", compactTakesIntent: true },
  contextReport: NOT_SUPPORTED,
};
