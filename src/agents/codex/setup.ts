import { join } from "node:path";
import { type Client, folderOf } from "../../features/setup/client";
import { jsonHooksPart } from "../setup/json-parts";
import { nativeCall, serverCommand } from "../setup/launcher";
import { skillPart } from "../setup/skill";
import { tomlServerPart } from "../setup/toml-part";
import { codexReader } from "./reader";

const folder = folderOf(codexReader);

export const codex: Client = {
  id: "codex",
  folder,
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
