import { ataFolder, logPathsIn } from "../core/log/layout";
import type { Manifest } from "../core/log/manifest";
import { readStoredItems, type RecordedItem, type StoredItems } from "../core/log/stored-log";
import { updateItems } from "../core/log/update";
import type { Session } from "../core/session/session";
import { type LogFiles, type LogFolder, readLogFiles } from "./log-store";
import { publishedRoot, type StatePorts, workingFolder } from "./session-state";

export interface LogRecord extends LogFiles {
  /** The project that it was published into. Undefined for the working copy. */
  readonly root?: string;
  readonly stored: StoredItems;
}

/** A session's items as of now, and the earlier records that gave them their ids. */
export interface SessionLog {
  readonly items: readonly RecordedItem[];
  /** In order of authority: the first root's, those of other roots, the working copy. */
  readonly records: readonly LogRecord[];
  /** The latest of their manifests. */
  readonly earlier?: Manifest;
}

export function publishedFolder(root: string): LogFolder {
  return { folder: ataFolder(root), within: root };
}

/** `roots`, with the one that the session was last published into in second place. */
export async function rootsToSearch(ports: StatePorts, session: string, roots: readonly string[]): Promise<string[]> {
  const last = await publishedRoot(ports, session);
  return [...new Set([...roots.slice(0, 1), ...(last === undefined ? [] : [last]), ...roots])];
}

/** Gives the session's entries their ids. Writes nothing: hold the session's lock if the result is to be written. */
export async function readSessionLog(
  ports: StatePorts,
  session: Session,
  roots: readonly string[],
): Promise<SessionLog> {
  const records: LogRecord[] = [];
  for (const root of await rootsToSearch(ports, session.id, roots)) {
    const files = await readLogFiles(ports, publishedFolder(root), session.id);
    if (files) records.push({ ...files, root, stored: readStoredItems(files.log, files.manifest) });
  }
  const working = await readWorkingRecord(ports, session.id, records);
  if (working) records.push(working);
  const manifests = records.flatMap(({ manifest }) => manifest ?? []);
  return {
    items: updateItems(
      session,
      records.map(({ stored }) => stored),
    ),
    records,
    earlier: manifests.toSorted((a, b) => b.generated_unix - a.generated_unix)[0],
  };
}

/** Most often the working copy is the same text as the published LOG, and then it is not worth parsing. */
async function readWorkingRecord(
  ports: StatePorts,
  session: string,
  published: readonly LogRecord[],
): Promise<LogRecord | undefined> {
  const place = workingFolder(ports, session);
  const log = await ports.files.readText(logPathsIn(place.folder, session).logPath).catch(() => undefined);
  if (log === undefined || published.some((record) => record.log === log && record.manifest)) return undefined;
  const files = await readLogFiles(ports, place, session, { log: false });
  return { ...logPathsIn(place.folder, session), ...files, log, stored: readStoredItems(log, files?.manifest) };
}
