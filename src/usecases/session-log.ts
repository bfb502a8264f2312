import { itemOfEntry } from "../core/log/entry-item";
import { hashContent } from "../core/log/hash";
import { extendItems } from "../core/log/ids";
import { ataFolder, logPathsIn } from "../core/log/layout";
import type { Manifest } from "../core/log/manifest";
import { readStoredItems, type RecordedItem, type StoredItems } from "../core/log/stored-log";
import { updateItems } from "../core/log/update";
import type { Session } from "../core/session/session";
import { type LogFiles, type LogFolder, readInside, readLogFiles } from "./log-store";
import { publishedRoot, type StatePorts, workingFolder } from "./session-state";

interface FoundRecord extends Omit<LogFiles, "log"> {
  readonly place: LogFolder;
  /** The project that it was published into. Undefined for the working copy. */
  readonly root?: string;
  /** Of the LOG's bytes. Undefined when it is absent. */
  readonly logHash?: string;
}

export type LogRecord = FoundRecord & Pick<StoredItems, "intact" | "edited">;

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
  const found = await findRecords(ports, session.id, roots);
  const manifests = found.flatMap(({ manifest }) => manifest ?? []);
  const [earlier] = manifests.toSorted((a, b) => b.generated_unix - a.generated_unix);
  const read = session.entries.map(itemOfEntry);

  const extended =
    found.every(isAsWritten) &&
    extendItems(
      manifests.flatMap(({ items }) => items),
      read,
    );
  if (extended)
    return { items: extended, records: found.map((record) => ({ ...record, intact: true, edited: false })), earlier };

  const parsed = await Promise.all(
    found.map(async (record) => ({
      record,
      stored: readStoredItems(await readInside(ports, record.place, record.logPath), record.manifest),
    })),
  );
  return {
    items: updateItems(
      read,
      parsed.map(({ stored }) => stored),
    ),
    records: parsed.map(({ record, stored: { intact, edited } }) => ({ ...record, intact, edited })),
    earlier,
  };
}

function isAsWritten({ logHash, manifest }: FoundRecord): boolean {
  return logHash !== undefined && logHash === manifest?.log_hash;
}

async function findRecords(ports: StatePorts, session: string, roots: readonly string[]): Promise<FoundRecord[]> {
  const records: FoundRecord[] = [];
  for (const root of await rootsToSearch(ports, session, roots)) {
    const record = await findRecord(ports, publishedFolder(root), session);
    if (record) records.push({ ...record, root });
  }
  const place = workingFolder(ports, session);
  const sizeOf = async (path: string): Promise<number | undefined> =>
    (await ports.files.stat(path).catch(() => undefined))?.bytes;
  const size = await sizeOf(logPathsIn(place.folder, session).logPath);
  // Most often the working copy is the published LOG over again. No item is ever dropped, so one that has more is longer.
  const published = await Promise.all(records.filter(isAsWritten).map(({ logPath }) => sizeOf(logPath)));
  const addsNothing = size === undefined || published.includes(size);
  const working = addsNothing ? undefined : await findRecord(ports, place, session);
  return working ? [...records, working] : records;
}

async function findRecord(ports: StatePorts, place: LogFolder, session: string): Promise<FoundRecord | undefined> {
  const files = await readLogFiles(ports, place, session, { log: false });
  const paths = files ?? logPathsIn(place.folder, session);
  const logHash = await hashOf(ports, place, paths.logPath);
  return files || logHash !== undefined ? { ...paths, place, logHash } : undefined;
}

async function hashOf({ files }: StatePorts, { within }: LogFolder, path: string): Promise<string | undefined> {
  const bytes = (await files.contains(within, path)) ? await files.readBytes(path) : undefined;
  return bytes && hashContent(bytes);
}
