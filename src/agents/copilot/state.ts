import type { JsonObject } from "../../platform/fields";
import type { Recorder } from "../../sessions/recording/recorder";
import type { Stamp } from "../../sessions/recording/recording";
import type { TodoRow } from "./sql-todos";

/** What is kept of a tool call until it completes. */
export interface CopilotCall {
  readonly id: string;
  readonly tool: string;
  /** What it is about: the command, query, question, plan or todo list, else its files. */
  readonly subject: string;
  /** The files that it would change. */
  readonly paths: readonly string[];
  /** The shell that it runs in or reads from. */
  readonly shell?: string;
  /** When the main agent made it. */
  readonly ts?: string;
}

export interface CopilotState {
  calls: CopilotCall[];
  /** Commands that outlived their call. `read_bash` reports how they end. */
  running: CopilotCall[];
  /** The rows of the `todos` table. */
  todos: TodoRow[];
  /** Whether requests are recorded with their size. Older versions state the context only when they exit. */
  metered: boolean;
  /** Fingerprints of the reasons for which hooks kept the agent going. Each comes back as a user message. */
  hookReasons: string[];
}

/** One event, with all that reading it needs. */
export interface SessionEvent {
  readonly recorder: Recorder;
  readonly state: CopilotState;
  readonly at: Stamp;
  readonly data: JsonObject;
}

/** Forgets the event's tool call and returns it. The first event that settles a call is the one that is read. */
export function closeCall({ state, data }: SessionEvent): CopilotCall | undefined {
  const call = state.calls.find(({ id }) => id === data.toolCallId);
  state.calls = state.calls.filter((open) => open !== call);
  return call;
}
