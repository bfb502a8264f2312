// A session's LOG in the state folder, which hooks keep up to date without touching the project.
import type { LogItem } from "../../log/item";
import { type LogPaths, logPathsIn } from "../../log/layout";
import { readSessionLog, type SessionLog, writeWorkingCopy } from "../../log/log-store";
import type { Manifest } from "../../log/manifest";
import { type StatePorts, withSessionLock, workingFolder } from "../../log/session-state";
import { logItemOf } from "../../log/stored-log";
import { manifestHeadOf } from "../../log/update";
import { type Failure, HandoffError } from "../../platform/errors";
import type { Work } from "../../platform/work";
import type { Session } from "../../sessions/session";
import type { Ports } from "../ports";
import { findSessionRoot } from "../scope/scope";

const WRITE_FAILURES: readonly Failure["code"][] = ["disk-full", "read-only", "unwritable"];

type WorkingLogPorts = StatePorts & Pick<Ports, "sessions" | "now">;

interface CurrentItems {
  readonly session: Session;
  readonly items: readonly LogItem[];
  /** The working copy, or in `problem` why it could not be written. */
  readonly logPath?: string;
  readonly problem?: HandoffError;
}

/** Brings the working copy up to date with a transcript, under the ids that the project has published. */
export async function updateWorkingLog(
  ports: WorkingLogPorts,
  { transcript }: { readonly transcript: string },
): Promise<LogPaths & { readonly session: Session }> {
  const session = await ports.sessions.read(transcript);
  return { ...(await keepWorkingLog(ports, session)).paths, session };
}

/** As `updateWorkingLog`, for a reader. It gets the items even if the copy cannot be written. */
export async function readCurrentItems(
  ports: WorkingLogPorts,
  { transcript }: { readonly transcript: string },
  work?: Work,
): Promise<CurrentItems> {
  const session = await ports.sessions.read(transcript, work);
  try {
    const { paths, items } = await keepWorkingLog(ports, session);
    return { session, items: items.map(logItemOf), logPath: paths.logPath };
  } catch (problem) {
    if (!(problem instanceof HandoffError && WRITE_FAILURES.includes(problem.failure.code))) throw problem;
    return { session, items: (await logOf(ports, session)).items.map(logItemOf), problem };
  }
}

function keepWorkingLog(
  ports: WorkingLogPorts,
  session: Session,
): Promise<Pick<SessionLog, "items"> & { readonly paths: LogPaths }> {
  return withSessionLock(ports, session.id, async () => {
    const log = await logOf(ports, session);
    const { items, earlier } = log;
    const paths = logPathsIn(workingFolder(ports, session.id).folder, session.id);
    const head = manifestHeadOf(session, items, { logPath: paths.logPath, now: ports.now(), earlier });
    await writeWorkingCopy(ports, log, head);
    return { paths, items };
  });
}

export interface LogPreview {
  readonly session: Manifest["session"];
  readonly title: string;
  /** The LOG as a save would write it. */
  readonly text: string;
  readonly items: readonly LogItem[];
}

/** A session's LOG, with the ids that a save would give. Writes no LOG, in the project or the state folder. */
export async function previewLog(
  ports: StatePorts & Pick<Ports, "sessions">,
  { transcript }: { readonly transcript: string },
  work?: Work,
): Promise<LogPreview> {
  const session = await ports.sessions.read(transcript, work);
  const { items, encoded } = await logOf(ports, session);
  return { session: session.id, title: session.title, text: encoded.log.toString(), items: items.map(logItemOf) };
}

async function logOf(ports: StatePorts, session: Session): Promise<SessionLog> {
  const { roots } = await findSessionRoot(ports, session, ports.environment.stateFolder);
  return readSessionLog(ports, session, roots);
}
