import { cleanOutline } from "../../core/agents/outline";
import type { AgentReader, Disk, Outline } from "../../core/agents/reader";
import type { AgentId } from "../../core/session/session";
import type { Cache } from "./cache";
import { statFile, unlessRefused } from "./disk";
import type { Location } from "./locations";
import type { Pace } from "./pace";
import { openTranscript } from "./transcript";

const CACHE_KEY = "catalogue";
/** Fewer outlines are made again sooner than the catalogue is written. */
const WORTH_KEEPING = 20;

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
    const found = reader.outline(openTranscript(path, stats.size), disk);
    const outline = found && cleanOutline(path, found);
    return { agent: reader.agent, path, bytes: stats.size, modifiedMs: stats.mtimeMs, outline };
  });
}

/** The outlines of all transcripts, kept in memory and in the cache so that only changed files are opened. */
export class Catalogue {
  #known: ReadonlyMap<string, CataloguedFile> | undefined;
  #unstored = 0;

  constructor(private readonly cache: Cache) {}

  async update(candidates: readonly Candidate[], disk: Disk, pace: Pace): Promise<CataloguedFile[]> {
    const known = (this.#known ??= byFile(((await this.cache.read(CACHE_KEY))?.value ?? []) as CataloguedFile[]));
    const files: CataloguedFile[] = [];
    let kept = 0;
    for (const [index, candidate] of candidates.entries()) {
      const earlier = known.get(`${candidate.reader.agent} ${candidate.path}`);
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
}

function byFile(files: readonly CataloguedFile[]): Map<string, CataloguedFile> {
  return new Map(files.map((file) => [`${file.agent} ${file.path}`, file]));
}
