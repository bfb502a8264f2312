import { resolve } from "node:path";
import type { Environment } from "../platform/environment";
import type { Failure } from "../platform/errors";
import type { Files } from "../platform/files";
import { Pace, type Work } from "../platform/work";
import { createCache } from "./cache";
import { Catalogue, pickById, Search, summarise } from "./catalogue";
import { createDisk } from "./disk";
import { matchFolders } from "./folder-match";
import { findLocations, type Location, storeFolders } from "./locations";
import { readSession } from "./read-session";
import type { AgentId, Session, SessionSummary } from "./session";
import type { SessionKeeper } from "./source";

/** Agents put at least this much of a session's id in its reference, so `find` tries those references first. */
const ID_IN_REFERENCE = 8;

export interface SessionsOptions {
  readonly agents: readonly SessionKeeper[];
  readonly environment: Environment;
  readonly files: Files;
  /** More places to look: config folders or home folders, such as those of WSL. */
  readonly extraFolders?: readonly string[];
}

export function createSessions({ agents, environment, files, extraFolders = [] }: SessionsOptions): Sessions {
  const cache = createCache(files, environment.stateFolder);
  const catalogue = new Catalogue(cache);
  const locations = (): Location[] => findLocations(agents, environment, extraFolders, createDisk());

  async function list(folders: readonly string[], work: Work | undefined, quickly: boolean): Promise<QuickList> {
    const search = new Search();
    const all = await search.candidatesIn(locations());
    const chosen = quickly ? await catalogue.quickOf(all) : all;
    const entries = await catalogue.update(chosen, search, new Pace(work));
    const folderOf = matchFolders(folders, createDisk());
    const sessions = summarise(entries, (outline) => (outline.empty ? undefined : folderOf(outline)));
    return { sessions, complete: chosen.length === all.length };
  }

  return {
    list: async (folders, work) => (await list(folders, work, false)).sessions,
    listQuickly: (folders, work) => list(folders, work, true),

    async partition(folders, work) {
      const search = new Search();
      const entries = await catalogue.update(await search.candidatesIn(locations()), search, new Pace(work));
      const folderOf = matchFolders(folders, createDisk());
      return {
        inside: summarise(entries, (outline) => (outline.empty ? undefined : folderOf(outline))),
        outside: summarise(entries, (outline) =>
          outline.empty || folderOf(outline) !== undefined ? undefined : outline.cwd,
        ),
      };
    },

    async unreadable(work) {
      const search = new Search();
      await catalogue.update(await search.candidatesIn(locations()), search, new Pace(work));
      return search.unreadable;
    },

    async find(id) {
      if (!id) return undefined;
      const search = new Search();
      const all = await search.candidatesIn(locations());
      const likely = all.filter(({ stored }) => stored.reference.includes(id.slice(0, ID_IN_REFERENCE)));
      const named = pickById(
        likely.flatMap((candidate) => search.entryOf(candidate) ?? []),
        id,
      );
      return named?.id === id ? named : pickById(await catalogue.update(all, search, new Pace()), id);
    },

    read: (reference, work) => readSession(agents, resolve(reference), { cache, machine: environment }, work),

    folders: () =>
      locations().flatMap(({ agent, source, configFolder, patterns }) =>
        storeFolders({ patterns }, configFolder).map((path) => ({ agent, path, glob: source.watched })),
      ),
  };
}

export interface WatchedFolder {
  readonly agent: AgentId;
  readonly path: string;
  readonly glob: string;
}

export interface QuickList {
  readonly sessions: SessionSummary[];
  /** False when older sessions may be missing. */
  readonly complete: boolean;
}

/** The sessions of every agent on this machine. */
export interface Sessions {
  /** Sessions that worked in one of the folders or below, newest first. */
  list(folders: readonly string[], work?: Work): Promise<SessionSummary[]>;
  /** As `list`, but of many transcripts that were never listed it opens only the newest. */
  listQuickly(folders: readonly string[], work?: Work): Promise<QuickList>;
  /** What `list` gives, and every other session of the machine. */
  partition(folders: readonly string[], work?: Work): Promise<Record<"inside" | "outside", SessionSummary[]>>;
  /** Why lists may lack sessions: each store, of any project, that is there and cannot be read. */
  unreadable(work?: Work): Promise<Failure[]>;
  /** Finds a session in any project by its id, or by a prefix that only one id has. */
  find(id: string): Promise<SessionSummary | undefined>;
  /** Reads a summary's `path`, or any transcript file, detecting the agent. A repeated read of a file takes only the new bytes. */
  read(reference: string, work?: Work): Promise<Session>;
  /** Where sessions are kept, for watchers. A folder may not exist yet. */
  folders(): WatchedFolder[];
}
