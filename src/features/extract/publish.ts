import { type LogPaths, logPathsIn } from "../../log/layout";
import { type LogNotice, publishLog, type SessionLog, writeWorkingCopy } from "../../log/log-store";
import type { ManifestHead, Prospective, Scope } from "../../log/manifest";
import { notePublishedRoot } from "../../log/session-state";
import { NO_WORK, type SessionWork } from "../../log/session-work";
import { manifestHeadOf } from "../../log/update";
import { tally } from "../../platform/collections";
import type { System } from "../../platform/environment";
import { attempt, type Failure } from "../../platform/errors";
import { ataFolder } from "../../project/paths";
import type { AgentId, UnreadRecords } from "../../sessions/session";
import type { Ports } from "../ports";
import type { ChosenSession } from "../scope/choose-session";
import { confirmCommits } from "./confirm-commits";

/** Something that the user should know about a save that went through. */
export type Notice =
  | LogNotice
  | { readonly code: "quotes-in-git"; readonly path: string; readonly count: number }
  | { readonly code: "damaged-lines"; readonly count: number }
  | ({ readonly code: "reader-outdated"; readonly agent: AgentId } & UnreadRecords)
  | { readonly code: "failure"; readonly failure: Failure };

/** The JSON of `handoff extract`. */
export interface ExtractReport {
  readonly session: string;
  readonly agent: AgentId;
  readonly title: string;
  /** Why this session was taken. `newest` is a guess. */
  readonly chosen_by: ChosenSession["choice"]["by"];
  /** The ids that a handoff must cite or waive. */
  readonly gate_items: readonly string[];
  readonly items_total: number;
  readonly by_kind: Readonly<Record<string, number>>;
  readonly scope: Scope;
  readonly prospective: Prospective;
  readonly work: Omit<SessionWork, "edits_by_turn">;
  readonly log_path: string;
  readonly manifest_path: string;
  readonly damaged_lines: number;
}

/** A LOG that is ready to be written into a project. */
export interface Publication extends LogPaths {
  readonly session: ChosenSession;
  readonly log: SessionLog;
  readonly manifest: ManifestHead & { readonly scope: Scope; readonly work: SessionWork };
}

export async function preparePublication(
  { now, git }: Pick<Ports, "now" | "git">,
  session: ChosenSession,
  log: SessionLog,
  head: Pick<ManifestHead, "snapshot"> & { readonly scope: Scope },
): Promise<Publication> {
  const root = head.scope.project_root;
  const paths = logPathsIn(ataFolder(root), session.id);
  const facts = { logPath: paths.logPath, now: now(), earlier: log.earlier, root };
  const { work = NO_WORK, ...manifest } = manifestHeadOf(session, log.items, facts);
  const commits = await confirmCommits(git, root, work.commits, session);
  return { ...paths, session, log, manifest: { ...manifest, ...head, work: { ...work, commits } } };
}

/** Writes the LOG into the project, and then the state folder's copy. Call with the session's and the project's locks held. */
export async function publish(ports: System, { session, log, manifest }: Publication): Promise<Notice[]> {
  const root = manifest.scope.project_root;
  const damaged: Notice[] = session.damagedLines > 0 ? [{ code: "damaged-lines", count: session.damagedLines }] : [];
  const unread: Notice[] = session.unread ? [{ code: "reader-outdated", agent: session.agent, ...session.unread }] : [];
  const archived = await publishLog(ports, root, log, manifest);
  const failures = [
    ...(await noticeOfFailure(() => writeWorkingCopy(ports, log, manifest))),
    ...(await noticeOfFailure(() => notePublishedRoot(ports, session.id, root))),
  ];
  // Two failures in the state folder have one cause.
  const unseen = (session.choice.unreadable ?? []).slice(0, 3).map((failure): Notice => ({ code: "failure", failure }));
  return [...damaged, ...unread, ...unseen, ...archived, ...failures.slice(0, 1)];
}

/** For writes to the state folder, which an agent's sandbox may forbid and which a save can do without. */
export async function noticeOfFailure(work: () => Promise<unknown>): Promise<Notice[]> {
  const { failure } = await attempt(work());
  return failure ? [{ code: "failure", failure }] : [];
}

export function reportOf({ session, log, manifest, logPath, manifestPath }: Publication): ExtractReport {
  const { edits_by_turn, ...work } = manifest.work;
  return {
    session: session.id,
    agent: session.agent,
    title: session.title,
    chosen_by: session.choice.by,
    gate_items: log.items.filter((item) => item.gate).map((item) => item.id),
    items_total: log.items.length,
    by_kind: Object.fromEntries(tally(log.items.map((item) => item.type))),
    scope: manifest.scope,
    prospective: manifest.prospective,
    work,
    log_path: logPath,
    manifest_path: manifestPath,
    damaged_lines: session.damagedLines,
  };
}
