import type { AgentReader } from "../../sessions/jsonl/reader";
import { recordChat } from "./entries";
import { configFolders, outline, PATTERNS } from "./files";
import { addsRequests, applyMutation, type ChatState, documentIn } from "./mutations";

export const vscodeChatReader: AgentReader<ChatState> = {
  borrowsRecords: true,
  configFolders,
  patterns: PATTERNS,
  recognises: (record) => documentIn(record) !== undefined || addsRequests(record),
  outline,
  start(recorder, saved = { requests: [], removed: [] }) {
    const state = structuredClone(saved);
    return {
      take: (record) => applyMutation(state, record),
      save: () => structuredClone(state),
      finish: () => recordChat(recorder, state),
    };
  },
};
