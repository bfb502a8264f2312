import type { Pace } from "../platform/work";
import type { Cache } from "./cache";
import { statFile, unlessRefused } from "./disk";
import { withOpenFile } from "./jsonl/chunks";
import type { AgentReader, Disk, Outline } from "./jsonl/reader";
import { openTranscript } from "./jsonl/transcript";
import type { Location } from "./locations";
import { cleanOutline } from "./outline";
import type { AgentId, SessionSummary } from "./session";

const CACHE_KEY = "catalogue";
/** Fewer outlines are made again sooner than the catalogue is written. */
const WORTH_KEEPING = 20;
/** So many files are outlined in about a tenth of a second. */
const NEWEST_FILES = 200;

export interface CataloguedFile {
  readonly agent: AgentId;
  readonly path: string;
  readonly bytes: number;
  readonly modifiedMs: number;
  /** Absent for a file that is no session. */
  readonly outline?: Outline;
}

export interface Candidate {
  readonly reader: AgentReader;
  readonly path: string;
}

export function candidatesIn(locations: readonly Location[], disk: Disk): Candidate[] {
  return locations.flatMap(({ reader, configFolder }) =>
    disk.transcriptsIn(configFolder, reader.patterns).map((path) => ({ reader, path })),
  );
}

/** Outlines a file, unless it is as it was when `known` was made. Undefined when it cannot be read. */
export function catalogueFile(
  { reader, path }: Candidate,
  disk: Disk,
  known?: CataloguedFile,
): CataloguedFile | undefined {
  const stats = statFile(path);
  if (!stats) return undefined;
  if (known?.bytes === stats.size && known.modifiedMs === stats.mtimeMs) return known;
  return unlessRefused(() => {
    const found = withOpenFile(path, (read) => reader.outline(openTranscript(path, stats.size, read), disk));
    const outline = found && cleanOutline(path, found);
    return { agent: reader.agent, path, bytes: stats.size, modifiedMs: stats.mtimeMs, outline };
  });
}

/** The outlines of all transcripts, kept in memory and in the cache so that only changed files are opened. */
export class Catalogue {
  #known: ReadonlyMap<string, CataloguedFile> | undefined;
  #unstored = 0;

  constructor(private readonly cache: Cache) {}

  /** The candidates that are quick to outline: those that are known, and the newest of the others. */
  async quickOf(candidates: readonly Candidate[]): Promise<readonly Candidate[]> {
    const known = await this.#load();
    const unknown = candidates.filter(({ reader, path }) => !known.has(keyOf(reader.agent, path)));
    if (unknown.length <= NEWEST_FILES) return candidates;
    const dated = unknown.map((candidate) => ({ candidate, time: statFile(candidate.path)?.mtimeMs ?? 0 }));
    const older = dated.sort((a, b) => b.time - a.time).slice(NEWEST_FILES);
    const left = new Set(older.map(({ candidate }) => candidate));
    return candidates.filter((candidate) => !left.has(candidate));
  }

  async update(candidates: readonly Candidate[], disk: Disk, pace: Pace): Promise<CataloguedFile[]> {
    const known = await this.#load();
    const files: CataloguedFile[] = [];
    let kept = 0;
    for (const [index, candidate] of candidates.entries()) {
      const earlier = known.get(keyOf(candidate.reader.agent, candidate.path));
      const file = catalogueFile(candidate, disk, earlier);
      if (file) files.push(file);
      if (file && file === earlier) kept++;
      if (pace.due) await pace.pause(index / candidates.length);
    }
    this.#known = byFile(files);
    this.#unstored += Math.max(files.length, known.size) - kept;
    if (this.#unstored >= WORTH_KEEPING) {
      this.#unstored = 0;
      await this.cache.write(CACHE_KEY, files);
    }
    return files;
  }

  async #load(): Promise<ReadonlyMap<string, CataloguedFile>> {
    return (this.#known ??= byFile(((await this.cache.read(CACHE_KEY))?.value ?? []) as CataloguedFile[]));
  }
}

function keyOf(agent: AgentId, path: string): string {
  return `${agent} ${path}`;
}

function byFile(files: readonly CataloguedFile[]): Map<string, CataloguedFile> {
  return new Map(files.map((file) => [keyOf(file.agent, file.path), file]));
}

/**
 * One summary for each session, from its newest file, newest first. `folderOf` gives the working folder of a session
 * that is wanted.
 */
export function summarise(
  files: readonly CataloguedFile[],
  folderOf: (outline: Outline) => string | undefined,
): SessionSummary[] {
  const found = files.flatMap(({ agent, path, bytes, modifiedMs, outline }) => {
    const cwd = outline && folderOf(outline);
    if (!outline || cwd === undefined) return [];
    const { id, title = "", tokens = null, updated = new Date(modifiedMs).toISOString() } = outline;
    return [
      { modifiedMs, updatedMs: Date.parse(updated), summary: { id, agent, cwd, title, updated, tokens, path, bytes } },
    ];
  });
  found.sort((a, b) => b.updatedMs - a.updatedMs || b.modifiedMs - a.modifiedMs);
  const sessions = new Map<string, SessionSummary>();
  for (const { summary } of found) {
    const key = `${summary.agent} ${summary.id}`;
    if (!sessions.has(key)) sessions.set(key, summary);
  }
  return [...sessions.values()];
}

/** The session with an id, else the only one whose id starts with it. */
export function pickById(files: readonly CataloguedFile[], id: string): SessionSummary | undefined {
  const sessions = summarise(files, (outline) => (outline.id.startsWith(id) ? outline.cwd : undefined));
  return sessions.find((session) => session.id === id) ?? (sessions.length === 1 ? sessions[0] : undefined);
}
