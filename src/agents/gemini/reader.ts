import { join } from "node:path";
import type { AgentReader } from "../../sessions/jsonl/reader";
import type { GeminiState } from "./chat";
import { companions, inherited, isHeader, outline, PATTERNS } from "./files";
import { settle, takeRecord } from "./operations";

export const geminiReader: AgentReader<GeminiState> = {
  borrowsRecords: true,
  configFolders: ({ home, variables }) => [join(variables.GEMINI_CLI_HOME || home, ".gemini")],
  patterns: PATTERNS,
  recognises: (record) => isHeader(record) || record.type === "gemini" || "$set" in record,
  outline,
  inherited,
  companions,
  start(recorder, saved = { turns: [], progress: "answered" }) {
    const chat = { recorder, state: structuredClone(saved) };
    return {
      take: (record) => takeRecord(chat, record),
      save: () => structuredClone(chat.state),
      finish: () => settle(chat, {}),
    };
  },
};
