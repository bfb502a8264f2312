import { type Failure, HandoffError, reasonOf, systemCode } from "../platform/errors";
import type { Pace } from "../platform/work";
import type { Cache } from "./cache";
import { createDisk, type Disk } from "./disk";
import type { Location } from "./locations";
import { cleanOutline, type Outline } from "./outline";
import type { AgentId, SessionSummary } from "./session";
import type { SourceStamp, StoredSession } from "./source";

const CACHE_KEY = "catalogue";
/** The catalogue is stored once this many outlines have changed. Fewer are quicker to make again. */
const WORTH_KEEPING = 20;
/** This many sessions are outlined in about a tenth of a second. */
const NEWEST_SESSIONS = 200;

export interface FoundSession {
  readonly agent: AgentId;
  readonly stored: StoredSession;
}

export interface CatalogueEntry extends SourceStamp {
  readonly agent: AgentId;
  /** The session's reference. */
  readonly path: string;
  /** Absent for a file that is no session. */
  readonly outline?: Outline;
}

/** One look through the agents' stores. What cannot be read is noted in `unreadable`, and the rest is still found. */
export class Search {
  readonly unreadable: Failure[] = [];
  readonly disk: Disk = createDisk((folder, error) => this.#note(folder, error));

  async candidatesIn(locations: readonly Location[]): Promise<FoundSession[]> {
    const candidates: FoundSession[] = [];
    for (const { agent, source, configFolder, patterns } of locations) {
      for (const path of this.disk.transcriptsIn(configFolder, patterns)) {
        try {
          for (const stored of await source.sessionsIn(path, this.disk)) candidates.push({ agent, stored });
        } catch (error) {
          this.#note(path, error);
        }
      }
    }
    return candidates;
  }

  /** Outlines a session, unless it is as it was when `known` was made. Undefined when it cannot be read. */
  entryOf({ agent, stored }: FoundSession, known?: CatalogueEntry): CatalogueEntry | undefined {
    const path = stored.reference;
    try {
      const stamp = stored.stamp();
      if (!stamp) return undefined;
      if (known?.bytes === stamp.bytes && known.modifiedMs === stamp.modifiedMs) return known;
      const outline = stored.outline();
      return { agent, path, ...stamp, outline: outline && cleanOutline(path, outline) };
    } catch (error) {
      this.#note(path, error);
      return undefined;
    }
  }

  #note(path: string, error: unknown): void {
    if (error instanceof HandoffError) this.unreadable.push(error.failure);
    else if (systemCode(error) === undefined) throw error;
    else if (systemCode(error) !== "ENOENT")
      this.unreadable.push({ code: "unreadable", path, reason: reasonOf(error) });
  }
}

/** The outlines of all sessions, kept in memory and in the cache so that only changed ones are opened. */
export class Catalogue {
  #known: ReadonlyMap<string, CatalogueEntry> | undefined;
  #unstored = 0;

  constructor(private readonly cache: Cache) {}

  /** The candidates that are quick to outline: those that are known, and the newest of the others. */
  async quickOf(candidates: readonly FoundSession[]): Promise<readonly FoundSession[]> {
    const known = await this.#load();
    const unknown = candidates.filter(({ agent, stored }) => !known.has(keyOf(agent, stored.reference)));
    if (unknown.length <= NEWEST_SESSIONS) return candidates;
    const dated = unknown.map((candidate) => ({ candidate, time: candidate.stored.stamp()?.modifiedMs ?? 0 }));
    const older = dated.sort((a, b) => b.time - a.time).slice(NEWEST_SESSIONS);
    const left = new Set(older.map(({ candidate }) => candidate));
    return candidates.filter((candidate) => !left.has(candidate));
  }

  async update(candidates: readonly FoundSession[], search: Search, pace: Pace): Promise<CatalogueEntry[]> {
    const known = await this.#load();
    const entries: CatalogueEntry[] = [];
    let kept = 0;
    for (const [index, candidate] of candidates.entries()) {
      const earlier = known.get(keyOf(candidate.agent, candidate.stored.reference));
      const entry = search.entryOf(candidate, earlier);
      if (entry) entries.push(entry);
      if (entry && entry === earlier) kept++;
      if (pace.due) await pace.pause(index / candidates.length);
    }
    this.#known = byKey(entries);
    this.#unstored += Math.max(entries.length, known.size) - kept;
    if (this.#unstored >= WORTH_KEEPING) {
      this.#unstored = 0;
      await this.cache.write(CACHE_KEY, entries);
    }
    return entries;
  }

  async #load(): Promise<ReadonlyMap<string, CatalogueEntry>> {
    return (this.#known ??= byKey(((await this.cache.read(CACHE_KEY))?.value ?? []) as CatalogueEntry[]));
  }
}

function keyOf(agent: AgentId, reference: string): string {
  return `${agent} ${reference}`;
}

function byKey(entries: readonly CatalogueEntry[]): Map<string, CatalogueEntry> {
  return new Map(entries.map((entry) => [keyOf(entry.agent, entry.path), entry]));
}

/**
 * One summary for each session, from its newest entry, newest first. `folderOf` gives the working folder of a session
 * that is wanted.
 */
export function summarise(
  entries: readonly CatalogueEntry[],
  folderOf: (outline: Outline) => string | undefined,
): SessionSummary[] {
  const found = entries.flatMap(({ agent, path, bytes, modifiedMs, outline }) => {
    const cwd = outline && folderOf(outline);
    if (!outline || cwd === undefined) return [];
    const { id, title = "", tokens = null, updated = new Date(modifiedMs).toISOString() } = outline;
    return [
      {
        modifiedMs,
        updatedMs: Date.parse(updated),
        isFallback: outline.fallback ?? false,
        summary: { id, agent, cwd, title, updated, tokens, path, bytes },
      },
    ];
  });
  found.sort((a, b) => b.updatedMs - a.updatedMs || b.modifiedMs - a.modifiedMs);
  const sessions = new Map<string, SessionSummary>();
  const preferred = new Set(found.filter(({ isFallback }) => !isFallback).map(({ summary }) => summary.id));
  for (const { summary } of found.filter(({ isFallback, summary }) => !isFallback || !preferred.has(summary.id))) {
    const key = `${summary.agent} ${summary.id}`;
    if (!sessions.has(key)) sessions.set(key, summary);
  }
  return [...sessions.values()];
}

/** The session with an id, else the only one whose id starts with it. */
export function pickById(entries: readonly CatalogueEntry[], id: string): SessionSummary | undefined {
  const sessions = summarise(entries, (outline) => (outline.id.startsWith(id) ? outline.cwd : undefined));
  return sessions.find((session) => session.id === id) ?? (sessions.length === 1 ? sessions[0] : undefined);
}
