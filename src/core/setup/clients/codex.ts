import { join } from "node:path";
import { codexReader } from "../../agents/codex/reader";
import { type Client, folderOf } from "../client";
import { jsonHooksPart } from "../json-parts";
import { nativeCall, serverCommand } from "../launcher";
import { skillPart } from "../skill";
import { tomlServerPart } from "../toml-part";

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
