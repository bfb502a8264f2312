import { join } from "node:path";
import { asTime, isObject } from "../../platform/fields";
import type { AgentReader } from "../../sessions/jsonl/reader";
import { companions, inherited, outline, PATTERNS, templates } from "./files";
import { leaveUnanswered } from "./questions";
import { type CodexState, isHeader, newState } from "./rollout";
import { takeRow } from "./rows";
import { leaveUnfinished } from "./tool-calls";

const ENVELOPES = new Set<unknown>(["event_msg", "response_item", "turn_context"]);

export const codexReader: AgentReader<CodexState> = {
  borrowsRecords: true,
  configFolders: ({ home, variables }) => [variables.CODEX_HOME || join(home, ".codex")],
  patterns: PATTERNS,
  recognises: (row) => isHeader(row) || (ENVELOPES.has(row.type) && isObject(row.payload)),
  outline,
  inherited,
  companions,
  templates,
  start(recorder, saved) {
    const state = saved ? structuredClone(saved) : newState();
    return {
      take: (row) => takeRow({ recorder, state, ts: asTime(row.timestamp) }, row),
      save: () => structuredClone(state),
      finish() {
        leaveUnanswered({ recorder, state });
        leaveUnfinished({ recorder, state });
      },
    };
  },
};
