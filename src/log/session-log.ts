import { orNothing } from "../platform/errors";
import { ataFolder } from "../project/paths";
import type { Session } from "../sessions/session";
import { type LogPaths, logPathsIn } from "./layout";
import { type LogFolder, readLogFiles } from "./log-store";
import type { ManifestHead } from "./manifest";
import { publishedRoot, type StatePorts, workingFolder } from "./session-state";
import { readStoredItems, type StoredItems } from "./stored-log";
import { appendItems, type NumberedItems, updateItems } from "./update";
import type { WrittenFiles } from "./written-files";

/** A folder that has, or may have, a session's LOG. */
interface Place extends LogFolder {
  /** The project that it was published into. Undefined for the working copy. */
  readonly root?: string;
}

interface Found {
  readonly place: Place;
  /** Undefined unless both files are there, as they were written. */
  readonly written?: WrittenFiles;
}

export interface LogRecord extends LogPaths, Pick<Place, "root">, Pick<StoredItems, "intact" | "edited"> {
  readonly manifest?: ManifestHead;
  /** Why a manifest that exists could not be read. */
  readonly brokenBecause?: string;
  /** The ids that the manifest lists. */
  readonly ids: readonly string[];
  /** Of a LOG that is as it was written. */
  readonly logHash?: string;
}

/** A session's items as of now, and the earlier records that gave them their ids. */
export interface SessionLog extends NumberedItems {
  /** In order of authority: the first root's, those of other roots, the working copy. */
  readonly records: readonly LogRecord[];
  /** The latest of their manifests. */
  readonly earlier?: ManifestHead;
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
  const found = await findLogs(ports, session.id, roots);
  const log = (await appendedLog(ports, session, found)) ?? (await matchedLog(ports, session, found));
  const manifests = log.records.flatMap(({ manifest }) => manifest ?? []);
  return { ...log, earlier: manifests.toSorted((a, b) => b.generated_unix - a.generated_unix)[0] };
}

async function appendedLog(
  ports: StatePorts,
  session: Session,
  found: readonly Found[],
): Promise<SessionLog | undefined> {
  const records: LogRecord[] = [];
  for (const { place, written } of found) {
    if (written) {
      const { head: manifest, ids, logHash } = written;
      const paths = logPathsIn(place.folder, session.id);
      records.push({ ...paths, root: place.root, manifest, ids, logHash, intact: true, edited: false });
    } else if (await readLogFiles(ports, place, session.id)) return undefined;
  }
  const appended = appendItems(
    session,
    found.flatMap(({ written }) => written ?? []),
  );
  return appended && { ...appended, records };
}

async function matchedLog(ports: StatePorts, session: Session, found: readonly Found[]): Promise<SessionLog> {
  const records: LogRecord[] = [];
  const stored: StoredItems[] = [];
  for (const { place, written } of found) {
    const files = await readLogFiles(ports, place, session.id);
    if (!files) continue;
    const { log, ...record } = files;
    const items = readStoredItems(log, record.manifest);
    const ids = record.manifest?.items.map(({ id }) => id) ?? [];
    stored.push(items);
    const { intact, edited } = items;
    records.push({ ...record, root: place.root, ids, logHash: written?.logHash, intact, edited });
  }
  return { ...updateItems(session, stored), records };
}

async function findLogs(ports: StatePorts, session: string, roots: readonly string[]): Promise<Found[]> {
  const working = workingFolder(ports, session);
  const places = (await rootsToSearch(ports, session, roots)).map((root) => ({ ...publishedFolder(root), root }));
  const [copy, ...found] = await Promise.all([
    orNothing(ports.files.readBytes(logPathsIn(working.folder, session).logPath)),
    ...places.map((place) => lookIn(ports, place, session)),
  ]);
  // Most often the working copy is the published LOG over again.
  const addsNothing = copy === undefined || found.some(({ written }) => written?.log.equals(copy));
  return addsNothing ? found : [...found, await lookIn(ports, working, session, copy)];
}

async function lookIn({ files }: StatePorts, place: Place, session: string, logAtHand?: Buffer): Promise<Found> {
  const { logPath, manifestPath } = logPathsIn(place.folder, session);
  const read = async (path: string): Promise<Buffer | undefined> =>
    (await files.contains(place.within, path)) ? files.readBytes(path) : undefined;
  const [log, manifest] = await Promise.all([logAtHand ?? read(logPath), read(manifestPath)]);
  if (!log || !manifest) return { place };
  const { readWrittenFiles } = await import("./written-files");
  return { place, written: readWrittenFiles(log, manifest, manifestPath) };
}
