import path from "node:path";
import { asObject, type JsonObject } from "../../platform/fields";
import type { AgentReader } from "../../sessions/jsonl/reader";
import { companionsOf } from "./companions";
import { ancestorsOf } from "./forks";
import { outlineOf } from "./outline";
import { ClaudeCodeReading, type ClaudeCodeState } from "./reading";

export const claudeCodeReader: AgentReader<ClaudeCodeState> = {
  borrowsRecords: true,
  configFolders: ({ home, variables }) =>
    variables.CLAUDE_CONFIG_DIR
      ? [variables.CLAUDE_CONFIG_DIR]
      : // Some 1.0 releases kept their files in the second.
        [path.join(home, ".claude"), path.join(variables.XDG_CONFIG_HOME || path.join(home, ".config"), "claude")],
  patterns: ["projects/*/*.jsonl"],
  recognises,
  outline: outlineOf,
  inherited: ancestorsOf,
  companions: companionsOf,
  start: (recorder, saved) => new ClaudeCodeReading(recorder, saved),
};

function recognises(row: JsonObject): boolean {
  // Qwen Code's records have the same ids, around other content.
  if (typeof row.type !== "string" || "systemPayload" in row || "parts" in asObject(row.message)) return false;
  if (typeof row.sessionId === "string" || "parentUuid" in row || "leafUuid" in row) return true;
  if (row.type === "file-history-snapshot") return true;
  return (row.type === "user" || row.type === "assistant") && "content" in asObject(row.message);
}
