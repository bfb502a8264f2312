import { asObject, asObjects, asString, isObject, type JsonObject } from "../../platform/fields";
import type { Recorder } from "../../sessions/recording/recorder";
import type { Stamp } from "../../sessions/recording/recording";
import type { EntryContent } from "../../sessions/session";
import { fingerprint } from "../../sessions/words/typed-text";

/** A shell command or a patch that the agent asked for. */
export type Action = { readonly command: string; readonly cwd?: string } | { readonly paths: readonly string[] };

export interface OpenQuestion {
  /** The tool call that asked it. */
  readonly call: string;
  /** What the answer will name it by. */
  readonly id: string;
  readonly text: string;
  readonly at: Stamp;
}

export interface CodexState {
  cwd: string;
  /** A subagent's rows before this ordinal are a copy of its parent's. */
  firstOwnOrdinal: number;
  /** The key of each user message that still stands, since a rollback counts back from the last. */
  turns: string[];
  /** The last message, as some versions write each one in two layouts. */
  lastMessage?: { readonly layout: string; readonly fingerprint: string };
  phase: "idle" | "started" | "prompted";
  /** A rejection aborts its turn, which is then no interruption. */
  justRejected: boolean;
  /** What this turn reports in rows of their own, so that tool output need not be read for it. */
  reported: { commands?: boolean; patches?: boolean };
  /** Tool calls that wait for their output. One that outlived its call has the id of its `process`. */
  calls: {
    readonly id: string;
    readonly actions: readonly Action[];
    readonly process?: string;
    readonly ts?: string;
  }[];
  questions: OpenQuestion[];
  /** Whether there are subagents to look for. */
  spawned?: boolean;
  /** The plan that the next message may approve. */
  plan?: { readonly key: string; readonly text: string };
}

export function newState(): CodexState {
  return {
    cwd: "",
    firstOwnOrdinal: 0,
    turns: [],
    phase: "idle",
    justRejected: false,
    reported: {},
    calls: [],
    questions: [],
  };
}

/** A rollout while one of its rows is read. */
export interface Rollout {
  readonly recorder: Recorder;
  readonly state: CodexState;
  readonly ts: string | undefined;
}

export function stamp({ state, ts }: Rollout, key: string): Stamp {
  return { key, ts, turn: state.turns.at(-1) };
}

export function record(rollout: Rollout, key: string, content: Exclude<EntryContent, { kind: "tasks" }>): void {
  rollout.recorder.entry(stamp(rollout, key), content);
}

/** A key for a row that has no id. Equal rows get different keys, because people do repeat themselves. */
export function keyFor({ recorder, ts }: Rollout, text: string): string {
  const base = `${ts ?? ""}/${fingerprint(text)}`;
  let repeat = 0;
  while (recorder.recorded(`${base}/${repeat}`)) repeat++;
  return `${base}/${repeat}`;
}

/** Whether this is the previous message again, in another layout. */
export function isTwin({ state }: Rollout, layout: string, text: string): boolean {
  const previous = state.lastMessage;
  const message = { layout, fingerprint: fingerprint(text) };
  const twin = previous?.fingerprint === message.fingerprint && previous.layout !== layout;
  state.lastMessage = twin ? undefined : message;
  return twin;
}

/** The first releases wrote the header and the model's items bare, with no envelope. */
export function payloadOf(row: JsonObject): JsonObject {
  return isObject(row.payload) ? row.payload : row;
}

export function isHeader(row: JsonObject): boolean {
  return row.type === "session_meta" || (row.type === undefined && "instructions" in row && "id" in row);
}

/** A string, or the text of a list of content blocks. */
export function textOf(content: unknown, separator = ""): string {
  const blocks = (): string[] => asObjects(content).flatMap((block) => asString(block.text) ?? []);
  return asString(content) ?? asString(asObject(content).content) ?? blocks().join(separator);
}
