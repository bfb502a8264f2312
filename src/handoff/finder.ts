import { type Dirent, readdirSync } from "node:fs";
import fs from "node:fs/promises";
import { basename, join, sep } from "node:path";
import { orNothing } from "../platform/errors";
import { isInside } from "../platform/paths";
import { Pace, type Work } from "../platform/work";
import { holdsNoHandoffs, isHandoffPath } from "../project/handoff-names";

const MARKDOWN = /\.(?:md|markdown)$/i;

interface Place {
  /** Ends in a separator. */
  readonly path: string;
  readonly name: string;
  /** From the nearest repository, else from the searched folder. Empty, or ends in a slash. */
  readonly prefix: string;
}

interface Match {
  readonly path: string;
  readonly linked: boolean;
}

export function createHandoffFinder(): HandoffFinder {
  return {
    async find(folders, work = {}) {
      const byRealPath = new Map<string, FoundHandoff>();
      const pace = new Pace(work);
      for (const [index, folder] of folders.entries()) {
        const realFolder = (await orNothing(fs.realpath(folder))) ?? folder;
        const matches = await walk(folder, pace, index / folders.length);
        // A file goes by its own name rather than by that of a link to it.
        for (const { path, linked } of matches.toSorted((a, b) => Number(a.linked) - Number(b.linked))) {
          const real = linked ? await linkedFile(path, realFolder) : join(realFolder, path.slice(join(folder).length));
          if (real && !byRealPath.has(real)) byRealPath.set(real, { path, folder });
        }
        work.onProgress?.((index + 1) / folders.length);
      }
      return [...byRealPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
    },
  };
}

/** Reads synchronously: a trip to the thread pool for each folder costs more than the read. */
async function walk(folder: string, pace: Pace, progress: number): Promise<Match[]> {
  const matches: Match[] = [];
  const pending: Place[] = [{ path: join(folder, sep), name: basename(folder), prefix: "" }];

  for (let place = pending.pop(); place; place = pending.pop()) {
    const entries = entriesOf(place.path);
    const prefix = entries.some(({ name }) => name === ".git") ? "" : place.prefix;
    for (const entry of entries) {
      const { name } = entry;
      if (entry.isDirectory()) {
        if (holdsNoHandoffs(name, place.name)) continue;
        pending.push({ path: place.path + name + sep, name, prefix: `${prefix}${name}/` });
      } else if (MARKDOWN.test(name) && isHandoffPath(prefix + name) && (entry.isFile() || entry.isSymbolicLink())) {
        matches.push({ path: place.path + name, linked: entry.isSymbolicLink() });
      }
    }
    if (pace.due) await pace.pause(progress);
  }
  return matches;
}

/** None for a folder that has gone or may not be read. */
function entriesOf(folder: string): Dirent[] {
  return orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** Where a link leads, if that is a Markdown file inside the folder. */
async function linkedFile(link: string, realFolder: string): Promise<string | undefined> {
  const real = await orNothing(fs.realpath(link));
  return real && isInside(realFolder, real) && MARKDOWN.test(real) && (await orNothing(fs.stat(real)))?.isFile()
    ? real
    : undefined;
}

export interface FoundHandoff {
  readonly path: string;
  /** The searched folder that holds it. */
  readonly folder: string;
}

/** Finds handoff files by name. */
export interface HandoffFinder {
  /**
   * Searches the folders and all below them, hidden and git-ignored files included. Each file is given once.
   * Folders that cannot be read are passed over, and no link is followed out of a searched folder.
   */
  find(folders: readonly string[], work?: Work): Promise<FoundHandoff[]>;
}
