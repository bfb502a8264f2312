import { resolve } from "node:path";
import type { Disk } from "../../core/agents/reader";
import type { SessionSummary } from "../../core/session/session";
import type { Environment } from "../../usecases/ports/environment";
import type { Files } from "../../usecases/ports/files";
import type { Sessions } from "../../usecases/ports/sessions";
import type { Work } from "../../usecases/ports/work";
import { createCache } from "./cache";
import { type Candidate, candidatesIn, Catalogue, catalogueFile } from "./catalogue";
import { createDisk } from "./disk";
import { matchFolders } from "./folder-match";
import { findLocations, transcriptFolders } from "./locations";
import { Pace } from "./pace";
import { readSession } from "./read-session";
import { pickById, summarise } from "./summaries";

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
