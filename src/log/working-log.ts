import { join } from "node:path";
import type { Ports } from "../features/ports";
import { findSessionRoot } from "../features/scope/scope";
import { type Failure, HandoffError } from "../platform/errors";
import type { Work } from "../platform/work";
import type { Session } from "../sessions/session";
import { encodeManifest } from "./encoded";
import type { LogItem } from "./item";
import { type LogPaths, logPathsIn } from "./layout";
import { readLogFiles } from "./log-store";
import type { Manifest } from "./manifest";
import { type PublishedLog, publishedLogOf } from "./published-log";
import { readSessionLog, type SessionLog } from "./session-log";
import { type StatePorts, withSessionLock, workingFolder, workingLogsFolder } from "./session-state";
import { logItemOf } from "./stored-log";
import { manifestHeadOf } from "./update";

const DAY_MS = 86_400_000;
const DEFAULT_KEEP_DAYS = 90;
const WRITE_FAILURES: readonly Failure["code"][] = ["disk-full", "read-only", "unwritable"];

type WorkingLogPorts = StatePorts & Pick<Ports, "sessions" | "now">;

/** A session's LOG in the state folder, which hooks keep up to date without touching the project. */
export type WorkingLog = PublishedLog;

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
    const { items, encoded, earlier } = await logOf(ports, session);
    const paths = logPathsIn(workingFolder(ports, session.id).folder, session.id);
    const head = manifestHeadOf(session, items, { logPath: paths.logPath, now: ports.now(), earlier });
    await writeWorkingCopy(ports, session.id, { log: encoded.log, manifest: encodeManifest(head, encoded) });
    return { paths, items };
  });
}

export async function readWorkingLog(ports: StatePorts, sessionId: string): Promise<WorkingLog | undefined> {
  const files = await readLogFiles(ports, workingFolder(ports, sessionId), sessionId);
  return files?.log === undefined ? undefined : publishedLogOf(files, sessionId);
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

/** Call with the session's lock held. */
export async function writeWorkingCopy(
  ports: StatePorts & Pick<Ports, "now">,
  session: string,
  { log, manifest }: { readonly log: Buffer; readonly manifest: Buffer },
): Promise<void> {
  const { folder, within } = workingFolder(ports, session);
  const { logPath, manifestPath } = logPathsIn(folder, session);
  const isNew = !(await ports.files.stat(logPath));
  await ports.files.write(logPath, log, { within, private: true });
  await ports.files.write(manifestPath, manifest, { within, private: true });
  if (isNew) await pruneWorkingLogs(ports);
}

/** Removes the working copies that nothing was written to for `HANDOFF_KEEP_DAYS`. */
async function pruneWorkingLogs(ports: StatePorts & Pick<Ports, "now">): Promise<void> {
  const { files, environment } = ports;
  const setting = Number(environment.variables.HANDOFF_KEEP_DAYS);
  const oldest = ports.now().getTime() - (setting > 0 ? setting : DEFAULT_KEEP_DAYS) * DAY_MS;
  const folders = (await files.list(workingLogsFolder(ports))).map(({ name }) => join(workingLogsFolder(ports), name));
  await Promise.allSettled(
    folders.map(async (folder) => {
      const info = await files.stat(folder);
      if (info && info.modifiedMs < oldest) await files.remove(folder, { within: environment.stateFolder });
    }),
  );
}
