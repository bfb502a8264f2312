// Decides from a few small reads whether a hook has work. It may say yes in vain, but never no in error.
import { closeSync, existsSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { dialectOf } from "../../agents";
import type { Baton } from "../../features/batons/baton";
import { ledgerPath, sharedFolder } from "../../features/batons/repository";
import type { HookEvent } from "../../features/hooks/event";
import type { SessionNote } from "../../features/hooks/state";
import type { Environment } from "../../platform/environment";
import { ancestors, samePath } from "../../platform/paths";
import { readIfPresent } from "./notes";

const SEARCH_LIMIT_BYTES = 32 * 2 ** 20;
const HANDOFF_NAMES = ["HANDOFF", "handoffs/", "handoffs\\"];

export interface Triage {
  readonly hasWork: boolean;
  /** The session's note after this event. */
  readonly note: SessionNote;
}

export function triage(environment: Environment, event: HookEvent, known: SessionNote | undefined): Triage {
  const transcript = event.transcript ?? known?.transcript;
  const size = transcript ? (statSync(transcript, { throwIfNoEntry: false })?.size ?? 0) : 0;
  const note: SessionNote = {
    ...known,
    id: event.sessionId,
    agent: event.agent,
    cwd: known?.cwd ?? event.cwd,
    transcript,
    seenAt: new Date().toISOString(),
    prompted: known?.prompted === true || (event.kind !== "start" && event.kind !== "end"),
    ended: event.kind === "end" ? (event.cause ?? "other") : undefined,
  };
  const gained = (offset: number | undefined, marks: readonly string[]): boolean =>
    transcript !== undefined && holdsAny(transcript, offset !== undefined && offset <= size ? offset : 0, size, marks);

  switch (event.kind) {
    case "start": {
      // A compaction comes in the middle of a turn, whose earlier part the Stop hook has yet to see.
      if (event.cause === "compact") return { hasWork: true, note };
      const hasWork = event.cause === "clear" || (event.cause === "startup" && mayHaveBatons(environment, event.cwd));
      return { hasWork, note: { ...note, stopOffset: size, afterClear: event.cause === "clear" } };
    }
    case "prompt": {
      const mark = dialectOf(event.agent).compactionMark;
      return {
        hasWork: mark !== undefined && gained(note.promptOffset, [mark]),
        note: { ...note, promptOffset: size },
      };
    }
    case "stop": {
      const hasWork =
        note.gate !== undefined || gained(note.stopOffset, HANDOFF_NAMES) || savedSince(environment, event, known);
      return { hasWork, note: { ...note, stopOffset: size } };
    }
    case "pre-compact":
      return { hasWork: size > 0, note };
    case "end":
      return { hasWork: size > 0 || (note.baton !== undefined && !note.prompted), note };
  }
}

function holdsAny(path: string, start: number, end: number, marks: readonly string[]): boolean {
  if (end === start) return false;
  if (end - start > SEARCH_LIMIT_BYTES) return true;
  const bytes = Buffer.allocUnsafe(end - start);
  const file = openSync(path, "r");
  try {
    const read = bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
    return marks.some((mark) => read.includes(mark));
  } finally {
    closeSync(file);
  }
}

/** Copilot CLI can end a turn before its last records are on disk, but a save has left its baton by then. */
function savedSince(environment: Environment, { sessionId }: HookEvent, known: SessionNote | undefined): boolean {
  const isNew = (baton: Baton): boolean =>
    baton.state === "open" &&
    baton.by_agent &&
    baton.from_session_id === sessionId &&
    baton.created_at > (known?.seenAt ?? "");
  return openBatons(environment)?.some(isNew) ?? false;
}

function mayHaveBatons(environment: Environment, cwd: string): boolean {
  const folders = ancestors(existsSync(cwd) ? realpathSync(cwd) : cwd);
  if (folders.some((folder) => existsSync(sharedFolder(folder)))) return true;

  const open = openBatons(environment);
  if (!open) return true;
  const isNear = (path: string | null): boolean =>
    path !== null && folders.some((folder) => samePath(folder, path) || samePath(join(folder, ".git"), path));
  if (open.some((baton) => isNear(baton.repository) || isNear(baton.project_root) || isNear(baton.cwd))) return true;
  const isLinkedWorktree = (folder: string): boolean =>
    statSync(join(folder, ".git"), { throwIfNoEntry: false })?.isFile() ?? false;
  return open.length > 0 && folders.some(isLinkedWorktree);
}

/** With those that a hook handed out, which may be opened again. Undefined when the ledger needs a more careful reader. */
function openBatons(environment: Environment): Baton[] | undefined {
  try {
    const { batons = [] } = JSON.parse(readIfPresent(ledgerPath({ environment })) || "{}") as { batons?: Baton[] };
    return batons.filter(
      (baton) => (baton.state === "open" || baton.accepted_via === "hook") && Date.parse(baton.expires_at) > Date.now(),
    );
  } catch {
    return undefined;
  }
}
