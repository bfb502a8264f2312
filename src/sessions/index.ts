import { resolve } from "node:path";
import type { Environment } from "../platform/environment";
import type { Files } from "../platform/files";
import { Pace, type Work } from "../platform/work";
import { createCache } from "./cache";
import { type Candidate, candidatesIn, Catalogue, catalogueFile, pickById, summarise } from "./catalogue";
import { createDisk } from "./disk";
import { matchFolders } from "./folder-match";
import type { Disk } from "./jsonl/reader";
import { findLocations, transcriptFolders } from "./locations";
import { readSession } from "./read-session";
import type { Session, SessionSummary } from "./session";

/** Every agent puts at least this much of a session's id in the path of its transcript. */
const ID_IN_PATH = 8;

export interface SessionsOptions {
  readonly environment: Environment;
  readonly files: Files;
  /** More places to look: config folders or home folders, such as those of WSL. */
  readonly extraFolders?: readonly string[];
}

export function createSessions({ environment, files, extraFolders = [] }: SessionsOptions): Sessions {
  const cache = createCache(files, environment.stateFolder);
  const catalogue = new Catalogue(cache);
  const candidates = (disk: Disk): Candidate[] => candidatesIn(findLocations(environment, extraFolders, disk), disk);

  async function listOf(
    chosen: readonly Candidate[],
    disk: Disk,
    folders: readonly string[],
    work?: Work,
  ): Promise<SessionSummary[]> {
    const known = await catalogue.update(chosen, disk, new Pace(work));
    const folderOf = matchFolders(folders, disk);
    return summarise(known, (outline) => (outline.empty ? undefined : folderOf(outline)));
  }

  return {
    async list(folders, work) {
      const disk = createDisk();
      return listOf(candidates(disk), disk, folders, work);
    },

    async listQuickly(folders, work) {
      const disk = createDisk();
      const all = candidates(disk);
      const quick = await catalogue.quickOf(all);
      return { sessions: await listOf(quick, disk, folders, work), complete: quick.length === all.length };
    },

    async find(id) {
      if (!id) return undefined;
      const disk = createDisk();
      const all = candidates(disk);
      const likely = all.filter(({ path }) => path.includes(id.slice(0, ID_IN_PATH)));
      const named = pickById(
        likely.flatMap((candidate) => catalogueFile(candidate, disk) ?? []),
        id,
      );
      return named?.id === id ? named : pickById(await catalogue.update(all, disk, new Pace()), id);
    },

    read: (transcript, work) => readSession(resolve(transcript), cache, work),

    folders: () =>
      findLocations(environment, extraFolders, createDisk()).flatMap(({ reader, configFolder }) =>
        transcriptFolders(reader, configFolder).map((path) => ({ agent: reader.agent, path })),
      ),
  };
}

export interface QuickList {
  readonly sessions: SessionSummary[];
  /** False when older sessions may be missing. */
  readonly complete: boolean;
}

/** The transcripts of every agent on this machine. */
export interface Sessions {
  /** Sessions that worked in one of the folders or below, newest first. */
  list(folders: readonly string[], work?: Work): Promise<SessionSummary[]>;
  /** As `list`, but of many transcripts that were never listed it opens only the newest. */
  listQuickly(folders: readonly string[], work?: Work): Promise<QuickList>;
  /** Finds a session in any project by its id, or by a prefix that only one id has. */
  find(id: string): Promise<SessionSummary | undefined>;
  /** Reads a transcript and what it inherits, detecting the agent. A repeated read takes only the new bytes. */
  read(transcript: string, work?: Work): Promise<Session>;
  /** Where transcripts are kept, for watchers and `doctor`. A folder may not exist yet. */
  folders(): { readonly agent: Session["agent"]; readonly path: string }[];
}
