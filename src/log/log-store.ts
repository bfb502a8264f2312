// The only code that opens a LOG or a manifest. A session has a published pair in each project that it was saved
// into, and a working copy in the state folder.
import { dirname, join } from "node:path";
import { DEFAULT_AGENT } from "../agents/default-agent";
import type { System } from "../platform/environment";
import { type Failure, HandoffError, orNothing } from "../platform/errors";
import type { Parsed } from "../platform/json";
import { archive, prepareAta } from "../project/archive";
import { ataFolder } from "../project/paths";
import type { Session } from "../sessions/session";
import { encodeManifest, readWrittenFiles, type WrittenFiles } from "./encoded";
import type { LogItem } from "./item";
import { type LogPaths, logPathsIn, sessionName, sessionPrefix, SHORTEST_PREFIX } from "./layout";
import { findLoggedItems, LOG_VERSION, logVersionOf, sealOf } from "./log-file";
import { type Manifest, type ManifestHead, parseManifest } from "./manifest";
import { publishedRoot, type StatePorts, withSessionLock, workingFolder, workingLogsFolder } from "./session-state";
import { logItemOf, manifestItemOf, readStoredItems, type StoredItems } from "./stored-log";
import { appendItems, type NumberedItems, updateItems } from "./update";

const DAY_MS = 86_400_000;
const DEFAULT_KEEP_DAYS = 90;

type FilePorts = Pick<System, "files">;

/** A folder that has, or may have, a session's LOG. */
interface LogFolder {
  readonly folder: string;
  /** Links must not lead out of this folder. */
  readonly within: string;
  /** The project that it belongs to. Undefined for the working copy. */
  readonly root?: string;
}

/** A session's two files as they are on disk. At least one of them exists. */
interface LogFiles extends LogPaths {
  readonly log?: string;
  readonly manifest?: Manifest;
  /** Why a manifest that exists could not be read. */
  readonly brokenBecause?: string;
}

export interface PublishedLog extends LogPaths {
  readonly manifest: Manifest;
  /** As on disk. The Python skill's are not redacted. */
  readonly items: readonly LogItem[];
  /** The LOG differs from what was generated. */
  readonly edited: boolean;
  /** A `broken-manifest` to tell the user about. The items then come from the LOG alone. */
  readonly problem?: Failure;
}

export interface PublishedLogInput {
  readonly handoffPath: string;
  readonly projectRoot: string;
  /** A whole id, or the prefix in an inherited id. */
  readonly session: string;
}

/** What one folder has of a session's LOG. */
export interface LogRecord extends LogPaths, Pick<LogFolder, "root">, Pick<StoredItems, "intact" | "edited"> {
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

/** What was archived because a save could not otherwise keep it. */
export interface LogNotice {
  readonly code: "log-archived" | "manifest-rebuilt";
  /** The archived copy. */
  readonly path: string;
}

// Reading

/** Undefined when the LOG is absent. */
export async function readPublishedLog(
  ports: FilePorts,
  { handoffPath, projectRoot, session }: PublishedLogInput,
): Promise<PublishedLog | undefined> {
  for (const place of logFoldersOf(handoffPath, projectRoot)) {
    const files = await readLogFiles(ports, place, await expandPrefix(ports, place, session));
    if (files?.log !== undefined) return publishedLogOf(files, session);
    if (files?.brokenBecause) throw new HandoffError(brokenManifest(files.manifestPath, files.brokenBecause));
  }
  return undefined;
}

export async function readWorkingLog(ports: StatePorts, sessionId: string): Promise<PublishedLog | undefined> {
  const files = await readLogFiles(ports, workingFolder(ports, sessionId), sessionId);
  return files?.log === undefined ? undefined : publishedLogOf(files, sessionId);
}

/** The manifest of a handoff's session, without its LOG. One that cannot be read counts as absent. */
export async function readPublishedManifest(
  ports: FilePorts,
  { handoffPath, projectRoot, session }: PublishedLogInput,
): Promise<Manifest | undefined> {
  return (await readManifests(ports, logFoldersOf(handoffPath, projectRoot), session))[0];
}

/** The session's readable manifests in these projects, and in the one that it was last saved into. */
export async function readSavedManifests(
  ports: StatePorts,
  session: string,
  roots: readonly string[],
): Promise<{ readonly root: string; readonly manifest: Manifest }[]> {
  const found = (await projectFolders(ports, session, roots)).map(async (place) =>
    (await readManifests(ports, [place], session)).map((manifest) => ({ root: place.within, manifest })),
  );
  return (await Promise.all(found)).flat();
}

/** The whole name and the manifest of a session that has a LOG in the project or a working copy. `id` may be a prefix. */
export async function findLoggedSession(
  ports: StatePorts,
  root: string,
  id: string,
): Promise<{ readonly name: string; readonly manifest?: Manifest; readonly isPublished: boolean } | undefined> {
  const name = await expandPrefix(ports, publishedFolder(root), id);
  const published = await readLogFiles(ports, publishedFolder(root), name);
  const working = await readLogFiles(ports, workingFolder(ports, name), name);
  if (!published && !working) return undefined;
  return { name, manifest: published?.manifest ?? working?.manifest, isPublished: published !== undefined };
}

/** The prefix under which the handoff of `heir` cites the items of `session`. */
export async function citingPrefix(ports: FilePorts, root: string, session: string, heir: string): Promise<string> {
  return sessionPrefix(session, [...(await loggedSessions(ports, publishedFolder(root))), sessionName(heir)]);
}

/**
 * Items of earlier sessions, by ids such as `d3@1a2b3c4d`. `wanted` has the plain ids of each prefix.
 * Only a LOG that is provably as generated is believed, which also spares reading its manifest.
 */
export async function readInheritedItems(
  ports: FilePorts,
  { handoffPath, projectRoot }: Omit<PublishedLogInput, "session">,
  wanted: ReadonlyMap<string, ReadonlySet<string>>,
): Promise<Record<string, LogItem>> {
  const items: Record<string, LogItem> = {};
  for (const place of wanted.size > 0 ? logFoldersOf(handoffPath, projectRoot) : []) {
    const logged = await loggedSessions(ports, place);
    for (const [prefix, ids] of wanted) {
      const matches = logged.filter((name) => name.startsWith(prefix));
      // A session that was saved since may share the prefix, and a quote must not be judged against a guess.
      if (matches.length === 0 || matches.filter((name) => name !== prefix).length > 1) continue;
      const log = await readInside(ports, place, logPathsIn(place.folder, expandPrefixAmong(matches, prefix)).logPath);
      if (log === undefined || sealOf(log) !== "intact") continue;
      for (const item of findLoggedItems(log, ids)) items[`${item.id}@${prefix}`] ??= item;
    }
  }
  return items;
}

/** A LOG that has not been opened yet. */
export interface StoredLog {
  readonly name: string;
  /** Changes when the LOG does. */
  readonly stamp: string;
  /** Undefined for a working copy. */
  readonly root?: string;
  read(): Promise<PublishedLog>;
}

/** The wanted sessions' LOGs in a project and in the state folder. Of a session that is in both, the longer. */
export async function listStoredLogs(
  ports: StatePorts,
  root: string,
  isWanted: (name: string) => boolean,
): Promise<StoredLog[]> {
  const published = await loggedSessions(ports, publishedFolder(root));
  const working = ((await orNothing(ports.files.list(workingLogsFolder(ports)))) ?? []).map(({ name }) => name);
  const logs: StoredLog[] = [];
  for (const name of [...new Set([...published, ...working])].filter(isWanted)) {
    const places = [publishedFolder(root), workingFolder(ports, name)].map(async (place) => {
      const { logPath } = logPathsIn(place.folder, name);
      return { place, logPath, info: await orNothing(ports.files.stat(logPath)) };
    });
    const [longer] = (await Promise.all(places)).sort((a, b) => (b.info?.bytes ?? 0) - (a.info?.bytes ?? 0));
    if (!longer?.info) continue;
    const { place, logPath, info } = longer;
    const read = async (): Promise<PublishedLog> => {
      const files = await readLogFiles(ports, place, name);
      if (!files) throw new HandoffError({ code: "not-found", path: logPath });
      return publishedLogOf(files, name);
    };
    logs.push({
      name,
      stamp: `${logPath} ${info.bytes} ${info.modifiedMs}`,
      root: published.includes(name) ? root : undefined,
      read,
    });
  }
  return logs;
}

// Numbering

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

interface FoundLog {
  readonly place: LogFolder;
  /** Undefined unless both files are there, as they were written. */
  readonly written?: WrittenFiles;
}

/** The quick way, when every earlier LOG is as it was written and the session has only grown since. */
async function appendedLog(
  ports: StatePorts,
  session: Session,
  found: readonly FoundLog[],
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

/** After a rewind, an edit or a change of reader, the earlier LOGs are parsed and matched item by item. */
async function matchedLog(ports: StatePorts, session: Session, found: readonly FoundLog[]): Promise<SessionLog> {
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

async function findLogs(ports: StatePorts, session: string, roots: readonly string[]): Promise<FoundLog[]> {
  const working = workingFolder(ports, session);
  const places = await projectFolders(ports, session, roots);
  const [copy, ...found] = await Promise.all([
    orNothing(ports.files.readBytes(logPathsIn(working.folder, session).logPath)),
    ...places.map((place) => lookIn(ports, place, session)),
  ]);
  // Most often the working copy is the same as the published LOG.
  const addsNothing = copy === undefined || found.some(({ written }) => written?.log.equals(copy));
  return addsNothing ? found : [...found, await lookIn(ports, working, session, copy)];
}

async function lookIn({ files }: StatePorts, place: LogFolder, session: string, logAtHand?: Buffer): Promise<FoundLog> {
  const { logPath, manifestPath } = logPathsIn(place.folder, session);
  const read = async (path: string): Promise<Buffer | undefined> =>
    (await files.contains(place.within, path)) ? files.readBytes(path) : undefined;
  const [log, manifest] = await Promise.all([logAtHand ?? read(logPath), read(manifestPath)]);
  return { place, written: log && manifest && readWrittenFiles(log, manifest, manifestPath) };
}

// Writing

/**
 * Writes the LOG and then its manifest, so that a manifest never lists an item that the LOG lacks. What would be lost
 * is archived first. Call with the session's and the project's locks held.
 */
export async function publishLog(
  ports: System,
  root: string,
  log: SessionLog,
  head: ManifestHead,
): Promise<LogNotice[]> {
  const existing = log.records.find((record) => record.root === root);
  const notices: LogNotice[] = [];
  await prepareAta(ports, root);
  if (existing && (!existing.intact || log.reworded)) {
    const path = await archive(ports, root, existing.logPath);
    if (path && existing.edited) notices.push({ code: "log-archived", path });
  }
  if (existing?.brokenBecause !== undefined) {
    const path = await archive(ports, root, existing.manifestPath);
    if (path) notices.push({ code: "manifest-rebuilt", path });
  }

  const within = ataFolder(root);
  const { logPath, manifestPath } = logPathsIn(within, head.session);
  if (existing?.logHash !== log.encoded.logHash) await ports.files.write(logPath, log.encoded.log, { within });
  await ports.files.write(manifestPath, encodeManifest(head, log.encoded), { within });
  return notices;
}

/** Call with the session's lock held. */
export async function writeWorkingCopy(ports: System, { encoded }: SessionLog, head: ManifestHead): Promise<void> {
  const { folder, within } = workingFolder(ports, head.session);
  const { logPath, manifestPath } = logPathsIn(folder, head.session);
  const isNew = !(await ports.files.stat(logPath));
  await ports.files.write(logPath, encoded.log, { within, private: true });
  await ports.files.write(manifestPath, encodeManifest(head, encoded), { within, private: true });
  if (isNew) await pruneWorkingLogs(ports);
}

export function removeWorkingCopy(ports: StatePorts, session: string): Promise<void> {
  const { folder, within } = workingFolder(ports, session);
  return withSessionLock(ports, session, () => ports.files.remove(folder, { within }));
}

/** The time before which the state folder keeps nothing of a session, by `HANDOFF_KEEP_DAYS`. */
export function oldestKept({ environment, now }: Pick<System, "environment" | "now">): number {
  const setting = Number(environment.variables.HANDOFF_KEEP_DAYS);
  return now().getTime() - (setting > 0 ? setting : DEFAULT_KEEP_DAYS) * DAY_MS;
}

async function pruneWorkingLogs(ports: System): Promise<void> {
  const { files, environment } = ports;
  const oldest = oldestKept(ports);
  const folders = (await files.list(workingLogsFolder(ports))).map(({ name }) => join(workingLogsFolder(ports), name));
  await Promise.allSettled(
    folders.map(async (folder) => {
      const info = await files.stat(folder);
      if (info && info.modifiedMs < oldest) await files.remove(folder, { within: environment.stateFolder });
    }),
  );
}

// Finding and opening the files

function publishedFolder(root: string): LogFolder {
  return { folder: ataFolder(root), within: root, root };
}

/** The folders of `roots`, with that of the project that the session was last saved into in second place. */
async function projectFolders(ports: StatePorts, session: string, roots: readonly string[]): Promise<LogFolder[]> {
  const last = await publishedRoot(ports, session);
  return [...new Set([...roots.slice(0, 1), ...(last === undefined ? [] : [last]), ...roots])].map(publishedFolder);
}

/** Where to look for a handoff's LOG: in the `ata/` beside it, then in the project's. */
function logFoldersOf(handoffPath: string, projectRoot: string): LogFolder[] {
  const folders = new Set([join(dirname(handoffPath), "ata"), ataFolder(projectRoot)]);
  return [...folders].map((folder) => ({ folder, within: projectRoot }));
}

/** The names of the sessions that have a LOG or a manifest in the folder. */
async function loggedSessions({ files }: FilePorts, { folder }: LogFolder): Promise<string[]> {
  const names = (await files.list(folder)).flatMap(({ name }) => {
    const match = /^LOG-(.+)\.md$/.exec(name) ?? /^manifest-(.+)\.json$/.exec(name);
    return match?.[1] ?? [];
  });
  return [...new Set(names)].sort();
}

/**
 * The name under which the folder has the session that an inherited id's prefix stands for.
 * If several match, the first in order is taken: some agents' ids begin with the time, so that one is the oldest.
 */
async function expandPrefix(ports: FilePorts, place: LogFolder, prefix: string): Promise<string> {
  return expandPrefixAmong(prefix.length < SHORTEST_PREFIX ? [] : await loggedSessions(ports, place), prefix);
}

/** As `expandPrefix`, for a folder whose `loggedSessions` are at hand. */
function expandPrefixAmong(logged: readonly string[], prefix: string): string {
  if (prefix.length < SHORTEST_PREFIX) return prefix;
  const [oldest = prefix, next] = logged.filter((name) => name.startsWith(prefix));
  // The Python skill may have given the LOG a short name and the manifest the whole one.
  return oldest.length === SHORTEST_PREFIX ? (next ?? oldest) : oldest;
}

/** Undefined when the folder has neither file. With `log: false`, only the manifest is read. Throws `newer-format`. */
async function readLogFiles(
  ports: FilePorts,
  place: LogFolder,
  session: string,
  wanted: { readonly log: boolean } = { log: true },
): Promise<LogFiles | undefined> {
  const paths = logPathsIn(place.folder, session);
  // The Python skill names some files by the first eight characters of the id.
  const short = logPathsIn(place.folder, sessionName(session).slice(0, SHORTEST_PREFIX));
  const manifest = await readManifest(ports, place, paths.manifestPath);
  const shortManifest = manifest ? undefined : await readManifest(ports, place, short.manifestPath);
  const isShort = shortManifest && "value" in shortManifest && session.startsWith(shortManifest.value.session);
  const parsed = isShort ? shortManifest : manifest;
  const value = parsed && "value" in parsed ? parsed.value : undefined;

  const mayBeShort = value !== undefined && value.format_version === undefined;
  const logPath = mayBeShort && !(await ports.files.stat(paths.logPath)) ? short.logPath : paths.logPath;
  const log = wanted.log ? await readInside(ports, place, logPath) : undefined;
  if (!parsed && log === undefined) return undefined;
  const version = logVersionOf(log ?? "");
  if (version > LOG_VERSION) throw new HandoffError({ code: "newer-format", path: logPath, version });
  return {
    logPath,
    manifestPath: isShort ? short.manifestPath : paths.manifestPath,
    log,
    manifest: value,
    brokenBecause: parsed && "reason" in parsed ? parsed.reason : undefined,
  };
}

async function readManifests(ports: FilePorts, places: readonly LogFolder[], session: string): Promise<Manifest[]> {
  const found = await Promise.all(
    places.map((place) => orNothing(readLogFiles(ports, place, session, { log: false }))),
  );
  return found.flatMap((files) => files?.manifest ?? []);
}

async function readManifest(ports: FilePorts, place: LogFolder, path: string): Promise<Parsed<Manifest> | undefined> {
  const text = await readInside(ports, place, path);
  return text === undefined ? undefined : parseManifest(text, path);
}

/** A file that is no longer text reads as empty, which makes it a broken file to keep and not a missing one. */
async function readInside({ files }: FilePorts, place: LogFolder, path: string): Promise<string | undefined> {
  if (!(await files.contains(place.within, path))) return undefined;
  try {
    return await files.readText(path);
  } catch (error) {
    if (error instanceof HandoffError && error.failure.code === "not-text") return "";
    throw error;
  }
}

function brokenManifest(path: string, reason: string): Failure {
  return { code: "broken-manifest", path, reason };
}

/** Makes up for a missing manifest with what the LOG tells. */
function publishedLogOf(files: LogFiles, session: string): PublishedLog {
  const { logPath, manifestPath, brokenBecause } = files;
  const { items, edited } = readStoredItems(files.log, files.manifest);
  const manifest: Manifest = files.manifest ?? {
    session,
    agent: DEFAULT_AGENT,
    title: "",
    transcripts: [],
    generated_unix: 0,
    log_path: logPath,
    prospective: { open_tasks: [], finished_tasks: [], last_plan: null },
    items: items.map(manifestItemOf),
  };
  const problem = brokenBecause === undefined ? undefined : brokenManifest(manifestPath, brokenBecause);
  return { manifest, items: items.map(logItemOf), logPath, manifestPath, edited, problem };
}
