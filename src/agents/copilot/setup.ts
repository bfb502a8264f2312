import { join } from "node:path";
import { type Client, folderOf } from "../../features/setup/client";
import { jsonServerPart, ownHooksFilePart } from "../setup/json-parts";
import { nativeCall, posixCall, serverCommand } from "../setup/launcher";
import { skillPart } from "../setup/skill";
import { copilotReader } from "./reader";

const EVENTS = ["sessionStart", "userPromptSubmitted", "preCompact", "sessionEnd", "agentStop"];

const folder = folderOf(copilotReader);

export const copilot: Client = {
  id: "copilot",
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
