import type { Ports } from "../features/ports";
import { HandoffError } from "../platform/errors";
import type { Parsed } from "../platform/json";
import { type LogPaths, logPathsIn, sessionName, SHORTEST_PREFIX } from "./layout";
import type { Manifest } from "./manifest";

/** A folder of LOGs, and the folder that links must not lead out of. */
export interface LogFolder {
  readonly folder: string;
  readonly within: string;
}

/** A session's two files as they are on disk. At least one of them exists. */
export interface LogFiles extends LogPaths {
  readonly log?: string;
  readonly manifest?: Manifest;
  /** Why a manifest that exists could not be read. */
  readonly brokenBecause?: string;
}

/** The names of the sessions that have a LOG or a manifest in the folder. */
export async function loggedSessions({ files }: Pick<Ports, "files">, folder: string): Promise<string[]> {
  const names = (await files.list(folder)).flatMap(({ name }) => {
    const match = /^LOG-(.+)\.md$/.exec(name) ?? /^manifest-(.+)\.json$/.exec(name);
    return match?.[1] ?? [];
  });
  return [...new Set(names)].sort();
}

/**
 * The name under which the folder has the session that an inherited id's prefix stands for.
 * Ids that begin with the time sort by age, and the prefix was unique when only the oldest of them existed.
 */
export async function expandPrefix(ports: Pick<Ports, "files">, folder: string, prefix: string): Promise<string> {
  return expandPrefixAmong(prefix.length < SHORTEST_PREFIX ? [] : await loggedSessions(ports, folder), prefix);
}

/** As `expandPrefix`, for a folder whose `loggedSessions` are at hand. */
export function expandPrefixAmong(logged: readonly string[], prefix: string): string {
  if (prefix.length < SHORTEST_PREFIX) return prefix;
  const [oldest = prefix, next] = logged.filter((name) => name.startsWith(prefix));
  // The Python skill may have given the LOG a short name and the manifest the whole one.
  return oldest.length === SHORTEST_PREFIX ? (next ?? oldest) : oldest;
}

/** Undefined when the folder has neither file. With `log: false`, only the manifest is read. */
export async function readLogFiles(
  ports: Pick<Ports, "files">,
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
  return {
    logPath,
    manifestPath: isShort ? short.manifestPath : paths.manifestPath,
    log,
    manifest: value,
    brokenBecause: parsed && "reason" in parsed ? parsed.reason : undefined,
  };
}

async function readManifest(
  ports: Pick<Ports, "files">,
  place: LogFolder,
  path: string,
): Promise<Parsed<Manifest> | undefined> {
  const text = await readInside(ports, place, path);
  return text === undefined ? undefined : (await import("./manifest")).parseManifest(text, path);
}

/** A file that is no longer text reads as empty, which makes it a broken file to keep and not a missing one. */
export async function readInside(
  { files }: Pick<Ports, "files">,
  place: LogFolder,
  path: string,
): Promise<string | undefined> {
  if (!(await files.contains(place.within, path))) return undefined;
  try {
    return await files.readText(path);
  } catch (error) {
    if (error instanceof HandoffError && error.failure.code === "not-text") return "";
    throw error;
  }
}
