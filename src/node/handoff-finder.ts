import type { Dirent } from "node:fs";
import fs from "node:fs/promises";
import { basename, join } from "node:path";
import { isInside } from "../core/paths";
import { holdsNoHandoffs, isHandoffPath } from "../core/resume/names";
import type { FoundHandoff, HandoffFinder } from "../usecases/ports/handoff-finder";

/** Enough reads at once to keep the disk busy, and few enough to let other work in between. */
const FOLDERS_AT_ONCE = 64;
const MARKDOWN = /\.(?:md|markdown)$/i;

interface Place {
  readonly path: string;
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
      for (const [index, folder] of folders.entries()) {
        const realFolder = await fs.realpath(folder).catch(() => folder);
        const matches = await walk(folder, work.signal);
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

async function walk(folder: string, signal: AbortSignal | undefined): Promise<Match[]> {
  const matches: Match[] = [];
  const pending: Place[] = [{ path: folder, prefix: "" }];

  const visit = async (place: Place): Promise<void> => {
    const entries = await fs.readdir(place.path, { withFileTypes: true }).catch((): Dirent[] => []);
    const prefix = entries.some(({ name }) => name === ".git") ? "" : place.prefix;
    const parent = basename(place.path);
    for (const entry of entries) {
      const { name } = entry;
      if (entry.isDirectory()) {
        if (!holdsNoHandoffs(name, parent)) pending.push({ path: join(place.path, name), prefix: `${prefix}${name}/` });
      } else if (MARKDOWN.test(name) && isHandoffPath(prefix + name) && (entry.isFile() || entry.isSymbolicLink())) {
        matches.push({ path: join(place.path, name), linked: entry.isSymbolicLink() });
      }
    }
  };

  while (pending.length > 0) {
    signal?.throwIfAborted();
    await Promise.all(pending.splice(-FOLDERS_AT_ONCE).map(visit));
  }
  return matches;
}

/** Where a link leads, if that is a Markdown file inside the folder. */
async function linkedFile(link: string, realFolder: string): Promise<string | undefined> {
  try {
    const real = await fs.realpath(link);
    return isInside(realFolder, real) && MARKDOWN.test(real) && (await fs.stat(real)).isFile() ? real : undefined;
  } catch {
    return undefined;
  }
}
