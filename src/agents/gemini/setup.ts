import { join } from "node:path";
import { type Client, folderOf } from "../../features/setup/client";
import { jsonHooksPart, jsonServerPart } from "../setup/json-parts";
import { nativeCall, serverCommand } from "../setup/launcher";
import { skillPart } from "../setup/skill";
import { geminiReader } from "./reader";

const folder = folderOf(geminiReader);

export const gemini: Client = {
  id: "gemini",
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
