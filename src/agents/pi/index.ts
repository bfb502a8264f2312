import { join } from "node:path";
import { JsonlSource } from "../../sessions/jsonl/source";
import { type Agent, NOT_SUPPORTED } from "../agent";
import { jsonServerPart } from "../setup/json-parts";
import { posixCall, serverCommand } from "../setup/launcher";
import { skillPart } from "../setup/skill";
import { agentFolder, piReader } from "./reader";

export const pi: Agent = {
  id: "pi",
  name: "Pi",
  sources: [new JsonlSource(piReader)],
  hooks: NOT_SUPPORTED,
  setup: {
    folder: agentFolder,
    rivalCommand: "prompts/handoff.md",
    parts: (machine, launcher) => [
      skillPart(join(agentFolder(machine), "skills", "handoff", "SKILL.md"), { call: posixCall(launcher) }),
      jsonServerPart(join(agentFolder(machine), "mcp.json"), serverCommand(launcher), { exposure: "direct" }),
    ],
  },
  terminal: { program: "pi", flags: [] },
  panel: NOT_SUPPORTED,
  headless: NOT_SUPPORTED,
  caller: { clientName: /^pi(?:$|-)/, shellVariables: ["PI_SESSION_ID"] },
  commands: { clear: "/new", compact: "/compact", compactTakesIntent: true },
  contextReport: NOT_SUPPORTED,
};
