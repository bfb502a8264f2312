import { join } from "node:path";
import { asString, isObject } from "../../platform/fields";
import type { AgentReader } from "../../sessions/jsonl/reader";
import { configFolders as editorFolders } from "../vscode-chat/files";
import { takeEvent } from "./events";
import { outline } from "./outline";
import type { CopilotState } from "./state";
import { eventsIn, isTimeline } from "./timeline";
import { leaveUnfinished } from "./tool-calls";

const EVENT_TYPE = /^(?:session\.start|user\.message|assistant\.message|tool\.execution_start)$/;

export const copilotReader: AgentReader<CopilotState> = {
  borrowsRecords: true,
  configFolders: (machine) => [
    machine.variables.COPILOT_HOME || join(machine.home, ".copilot"),
    ...editorFolders(machine),
  ],
  patterns: [
    "session-state/*/events.jsonl",
    "session-state/*.jsonl",
    "history-session-state/session_*.json",
    "workspaceStorage/*/GitHub.copilot-chat/transcripts/*.jsonl",
  ],
  recognises: (record) => (EVENT_TYPE.test(asString(record.type) ?? "") && isObject(record.data)) || isTimeline(record),
  outline,
  start(recorder, saved = { calls: [], running: [], todos: [], metered: false, hookReasons: [] }) {
    const state = structuredClone(saved);
    return {
      take(record) {
        for (const event of eventsIn(record)) takeEvent(recorder, state, event);
      },
      save: () => structuredClone(state),
      finish: () => leaveUnfinished(recorder, state),
    };
  },
};
