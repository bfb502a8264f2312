import { join } from "node:path";
import { createPathResolver, originOf, readingsOf } from "../../handoff/cited-files";
import { type PlacedHandoff, readSavedState } from "../../handoff/saved-state";
import { orNothing, attempt } from "../../platform/errors";
import type { Ports } from "../ports";

/** More distinct paths than this are not looked at, so that a pasted file listing cannot stall a check. */
const MOST_PATHS = 2000;

/** The file or folder in the project that a cited path names, from the root or from the handoff. */
export async function locateCitedPath(
  { files }: Pick<Ports, "files">,
  { path, projectRoot, handoff }: PlacedHandoff,
  cited: string,
): Promise<string | undefined> {
  for (const reading of readingsOf(cited, originOf(handoff, path, projectRoot))) {
    const candidate = join(projectRoot, reading);
    const found = await orNothing(files.stat(candidate));
    if (found && (await files.contains(projectRoot, candidate))) return candidate;
  }
  return undefined;
}

/** The cited paths, as written, that existed when the handoff was written and are gone. */
export async function findStalePaths(
  ports: Pick<Ports, "files" | "git" | "now">,
  placed: PlacedHandoff,
): Promise<string[]> {
  const { path, projectRoot, handoff } = placed;
  const origin = originOf(handoff, path, projectRoot);
  const areGone = async (readings: readonly string[]): Promise<boolean> => {
    // What cannot be looked at is not known to be gone.
    const found = await Promise.all(
      readings.map(async (reading) => {
        const { value, failure } = await attempt(ports.files.stat(join(projectRoot, reading)));
        return value ?? failure;
      }),
    );
    return found.length > 0 && !found.some(Boolean);
  };
  const cited = [...new Set(handoff.paths.map((mention) => mention.path))].slice(0, MOST_PATHS);
  const missing = await keepWhere(cited, (name) => areGone(readingsOf(name, origin)));
  if (missing.length === 0) return [];

  const { base, hashes } = await readSavedState(ports, placed);
  const committed = base ? await ports.git.filesAt(projectRoot, base) : [];
  const fileThen = createPathResolver(
    [...committed, ...Object.keys(hashes)].filter((file) => hashes[file] !== null),
    origin,
  );
  return keepWhere(missing, (name) => areGone(readingsOf(fileThen(name) ?? "", { ...origin, folder: "." })));
}

async function keepWhere(names: readonly string[], test: (name: string) => Promise<boolean>): Promise<string[]> {
  const passed = await Promise.all(names.map(test));
  return names.filter((_, index) => passed[index]);
}
