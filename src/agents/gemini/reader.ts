import { join } from "node:path";
import type { AgentReader } from "../../sessions/jsonl/reader";
import type { GeminiState } from "./chat";
import { companions, inherited, isHeader, outline, PATTERNS, templates } from "./files";
import { settle, takeRecord } from "./operations";

export const geminiReader: AgentReader<GeminiState> = {
  borrowsRecords: true,
  // In the macOS sandbox the client may write only to the second.
  configFolders: ({ home, variables }) =>
    [".gemini", ".cache/.gemini"].map((name) => join(variables.GEMINI_CLI_HOME || home, name)),
  patterns: PATTERNS,
  recognises: (record) => isHeader(record) || record.type === "gemini" || "$set" in record,
  outline,
  inherited,
  companions,
  templates,
  start(recorder, saved = { turns: [], progress: "answered" }) {
    const chat = { recorder, state: structuredClone(saved) };
    return {
      take: (record) => takeRecord(chat, record),
      save: () => structuredClone(chat.state),
      finish() {
        settle(chat, {});
        if (chat.state.open) recorder.unfinished(chat.state.open);
      },
    };
  },
};
