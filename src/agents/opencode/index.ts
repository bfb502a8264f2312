import { join } from "node:path";
import { type Agent, NOT_SUPPORTED } from "../agent";
import { jsonServerPart, type ServerLayout } from "../setup/json-parts";
import { nativeCall, serverCommand } from "../setup/launcher";
import { skillPart } from "../setup/skill";
import { databaseSource } from "./database";
import { jsonFilesSource } from "./json-files";
import { configFolder, NAME } from "./places";

/** Version 2 reads the settings of version 1 too. */
const SERVER_LAYOUT: ServerLayout = { key: "mcp", fieldsOf: ({ command, args }) => ({ command: [command, ...args] }) };

export const opencode: Agent = {
  id: "opencode",
  name: NAME,
  sources: [databaseSource, jsonFilesSource],
  // It has plugins in place of hooks, and those of one major version do not run in the other.
  hooks: NOT_SUPPORTED,
  setup: {
    folder: configFolder,
    rivalCommand: "commands/handoff.md",
    parts: (machine, launcher) => [
      skillPart(join(configFolder(machine), "skills", "handoff", "SKILL.md"), { call: nativeCall(launcher) }),
      jsonServerPart(
        join(configFolder(machine), "opencode.json"),
        serverCommand(launcher),
        { type: "local" },
        SERVER_LAYOUT,
      ),
    ],
  },
  terminal: { program: "opencode", flags: ["--prompt"] },
  panel: NOT_SUPPORTED,
  headless: {
    program: "opencode",
    // Without a title, it sends the whole question once more to have one written.
    args: ["run", "--title", "Handoff"],
    files: { "opencode.json": JSON.stringify({ permission: { "*": "deny" }, share: "disabled" }) },
  },
  caller: { clientName: /^opencode/, shellVariables: ["OPENCODE_SESSION_ID"], markerVariable: "OPENCODE" },
  commands: { clear: "/new", compact: "/compact", compactTakesIntent: false },
  contextReport: NOT_SUPPORTED,
};
