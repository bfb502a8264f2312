import { encodeManifest } from "../../log/encoded";
import { type LogPaths, logPathsIn } from "../../log/layout";
import type { ManifestHead, Prospective, Scope } from "../../log/manifest";
import type { SessionLog } from "../../log/session-log";
import { notePublishedRoot, type StatePorts } from "../../log/session-state";
import { manifestHeadOf } from "../../log/update";
import { writeWorkingCopy } from "../../log/working-log";
import { tally } from "../../platform/collections";
import { attempt, type Failure } from "../../platform/errors";
import { archive, prepareAta } from "../../project/archive";
import { ataFolder } from "../../project/paths";
import type { AgentId, Session } from "../../sessions/session";
import type { Ports } from "../ports";

type PublishPorts = StatePorts & Pick<Ports, "now">;

/** Something that the user should know about a save that went through. */
export type Notice =
  | { readonly code: "log-archived"; readonly path: string }
  | { readonly code: "manifest-rebuilt"; readonly path: string }
  | { readonly code: "quotes-in-git"; readonly path: string; readonly count: number }
  | { readonly code: "damaged-lines"; readonly count: number }
  | { readonly code: "failure"; readonly failure: Failure };

/** The JSON of `handoff extract`. */
export interface ExtractReport {
  readonly session: string;
  readonly agent: AgentId;
  /** The ids that a handoff must cite or waive. */
  readonly gate_items: readonly string[];
  readonly items_total: number;
  readonly by_kind: Readonly<Record<string, number>>;
  readonly scope: Scope;
  readonly prospective: Prospective;
  readonly log_path: string;
  readonly manifest_path: string;
  readonly damaged_lines: number;
}

/** A LOG that is ready to be written into a project. */
export interface Publication extends LogPaths {
  readonly session: Session;
  readonly log: SessionLog;
  readonly manifest: ManifestHead & { readonly scope: Scope };
}

export function preparePublication(
  { now }: Pick<Ports, "now">,
  session: Session,
  log: SessionLog,
  head: Pick<ManifestHead, "snapshot"> & { readonly scope: Scope },
): Publication {
  const paths = logPathsIn(ataFolder(head.scope.project_root), session.id);
  const manifest = manifestHeadOf(session, log.items, { logPath: paths.logPath, now: now(), earlier: log.earlier });
  return { ...paths, session, log, manifest: { ...manifest, ...head } };
}

/**
 * Writes the LOG and then its manifest, so that a manifest never lists an item that the LOG lacks. What would be lost
 * is archived first. Call with the session's and the project's locks held.
 */
export async function publish(ports: PublishPorts, publication: Publication): Promise<Notice[]> {
  const { session, log, manifest, logPath, manifestPath } = publication;
  const root = manifest.scope.project_root;
  const existing = log.records.find((record) => record.root === root);
  const notices: Notice[] = session.damagedLines > 0 ? [{ code: "damaged-lines", count: session.damagedLines }] : [];
  await prepareAta(ports, root);
  if (existing && !existing.intact) {
    const path = await archive(ports, root, existing.logPath);
    if (path && existing.edited) notices.push({ code: "log-archived", path });
  }
  if (existing?.brokenBecause !== undefined) {
    const path = await archive(ports, root, existing.manifestPath);
    if (path) notices.push({ code: "manifest-rebuilt", path });
  }

  const encoded = { log: log.encoded.log, manifest: encodeManifest(manifest, log.encoded) };
  const within = ataFolder(root);
  const writeInProject = async (): Promise<void> => {
    if (existing?.logHash !== log.encoded.logHash) await ports.files.write(logPath, encoded.log, { within });
    await ports.files.write(manifestPath, encoded.manifest, { within });
  };
  const keepingCopy = noticeOfFailure(() => writeWorkingCopy(ports, session.id, encoded));
  // The locks are held until both have ended, however the first does.
  const [written] = await Promise.allSettled([writeInProject(), keepingCopy]);
  if (written.status === "rejected") throw written.reason;
  const failures = [
    ...(await keepingCopy),
    ...(await noticeOfFailure(() => notePublishedRoot(ports, session.id, root))),
  ];
  // Two failures in the state folder have one cause.
  return [...notices, ...failures.slice(0, 1)];
}

/** For writes to the state folder, which an agent's sandbox may forbid and which a save can do without. */
export async function noticeOfFailure(work: () => Promise<unknown>): Promise<Notice[]> {
  const { failure } = await attempt(work());
  return failure ? [{ code: "failure", failure }] : [];
}

export function reportOf({ session, log, manifest, logPath, manifestPath }: Publication): ExtractReport {
  return {
    session: session.id,
    agent: session.agent,
    gate_items: log.items.filter((item) => item.gate).map((item) => item.id),
    items_total: log.items.length,
    by_kind: Object.fromEntries(tally(log.items.map((item) => item.type))),
    scope: manifest.scope,
    prospective: manifest.prospective,
    log_path: logPath,
    manifest_path: manifestPath,
    damaged_lines: session.damagedLines,
  };
}
