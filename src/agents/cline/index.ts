import { join } from "node:path";
import { JsonlSource } from "../../sessions/jsonl/source";
import { type Agent, NOT_SUPPORTED } from "../agent";
import { jsonServerPart } from "../setup/json-parts";
import { serverCommand } from "../setup/launcher";
import { clineReader, dataFolder } from "./reader";

export const cline: Agent = {
  id: "cline",
  name: "Cline",
  sources: [new JsonlSource(clineReader)],
  hooks: NOT_SUPPORTED,
  setup: {
    folder: dataFolder,
    parts: (machine, launcher) => [
      jsonServerPart(join(dataFolder(machine), "settings", "cline_mcp_settings.json"), serverCommand(launcher)),
    ],
  },
  // Without these flags, Cline runs the prompt once with every tool approved.
  terminal: { program: "cline", flags: ["--auto-approve", "false", "-i"] },
  panel: NOT_SUPPORTED,
  headless: NOT_SUPPORTED,
  caller: { clientName: /cline/i, shellVariables: [] },
  commands: { clear: "/clear", compact: "/compact", compactTakesIntent: false },
  contextReport: NOT_SUPPORTED,
};
