// What hooks keep in the state folder. It is read before anything heavy is loaded, so it uses no schema library.
import { join } from "node:path";
import { parseObject } from "../../platform/fields";
import type { AgentId } from "../../sessions/session";

const NOTE_FORMAT_VERSION = 1;

/** What the hooks of one session tell each other. Losing it costs a little time and nothing else. */
export interface SessionNote {
  readonly id: string;
  readonly agent: AgentId;
  /** The folder that the session started in. */
  readonly cwd: string;
  readonly transcript?: string;
  /** ISO time of the last hook. */
  readonly seenAt: string;
  /** It took over from a session that was cleared. */
  readonly afterClear?: boolean;
  /** The baton that was put into its context at the start. */
  readonly baton?: string;
  /** A hook has seen it take a prompt. */
  readonly prompted?: boolean;
  /** Why the session ended, once it has. */
  readonly ended?: string;
  /** How far the transcript was searched for a handoff's name, and for a compaction. */
  readonly stopOffset?: number;
  readonly promptOffset?: number;
  /** The time of the last compaction after which the directions were put back. */
  readonly restoredAt?: string;
  readonly gate?: GatedTurn;
}

/** A turn in which the agent wrote handoffs. */
export interface GatedTurn {
  /** ISO time. */
  readonly started: string;
  readonly blocks: number;
}

export interface HookFailure {
  /** ISO time. */
  readonly at: string;
  readonly agent: string;
  readonly event: string;
  readonly reason: string;
}

export function notesFolder(stateFolder: string): string {
  return join(stateFolder, "hooks", "sessions");
}

export function notePath(stateFolder: string, sessionId: string): string {
  return join(notesFolder(stateFolder), `${sessionId.slice(0, 128).replace(/[^\w-]/g, "_")}.json`);
}

export function failuresPath(stateFolder: string): string {
  return join(stateFolder, "hooks", "failures.jsonl");
}

export function noteText(note: SessionNote): string {
  return JSON.stringify({ format_version: NOTE_FORMAT_VERSION, ...note });
}

export function parseNote(text: string): SessionNote | undefined {
  const record = withStrings(text, ["id", "agent", "cwd", "seenAt"]);
  return record?.format_version === NOTE_FORMAT_VERSION ? (record as unknown as SessionNote) : undefined;
}

export function parseFailures(text: string): HookFailure[] {
  return text.split("\n").flatMap((line) => {
    const record = withStrings(line, ["at", "agent", "event", "reason"]);
    return record ? [record as unknown as HookFailure] : [];
  });
}

function withStrings(text: string, keys: readonly string[]): Readonly<Record<string, unknown>> | undefined {
  const record = parseObject(text);
  return record && keys.every((key) => typeof record[key] === "string") ? record : undefined;
}
