import { dirname, join, resolve } from "node:path";
import type { Handoff } from "../core/formats/handoff";
import type { Manifest } from "../core/log/manifest";
import { isInside, portableRelative } from "../core/paths";
import type { Ports } from "./ports";

/** More distinct paths than this are not looked at, so that a pasted file listing cannot stall a check. */
const MOST_PATHS = 2000;

export interface HandoffPlace {
  readonly path: string;
  readonly projectRoot: string;
  readonly handoff: Pick<Handoff, "header" | "paths">;
}

/** Where a cited path may lead, from the root with forward slashes, likeliest first. None leaves the project. */
function spellingsOf({ path, projectRoot, handoff }: HandoffPlace, cited: string): string[] {
  const written = cited.replaceAll("\\", "/");
  // An absolute path may be from another machine, where the project lay elsewhere.
  const formerRoot = `${handoff.header.project?.replaceAll("\\", "/").replace(/\/$/, "") ?? projectRoot}/`;
  const local = written.startsWith(formerRoot) ? written.slice(formerRoot.length) : written;
  if (local.startsWith("~")) return [];
  return [...new Set([resolve(projectRoot, local), resolve(dirname(path), local)])]
    .filter((candidate) => isInside(projectRoot, candidate))
    .map((candidate) => portableRelative(projectRoot, candidate));
}

/** The file or folder in the project that a cited path names, from the root or from the handoff. */
export async function locateCitedPath(
  { files }: Pick<Ports, "files">,
  place: HandoffPlace,
  cited: string,
): Promise<string | undefined> {
  for (const spelling of spellingsOf(place, cited)) {
    const path = join(place.projectRoot, spelling);
    const found = await files.stat(path).catch(() => undefined);
    if (found && (await files.contains(place.projectRoot, path))) return path;
  }
  return undefined;
}

/** The cited paths, as written, that existed when the handoff was written and are gone. */
export async function findStalePaths(
  ports: Pick<Ports, "files" | "git">,
  place: HandoffPlace,
  manifest?: Manifest,
): Promise<string[]> {
  const cited = [...new Set(place.handoff.paths.map(({ path }) => path))].slice(0, MOST_PATHS);
  const exists = async (path: string): Promise<boolean> =>
    // What cannot be looked at is not known to be gone.
    (await ports.files.stat(join(place.projectRoot, path)).catch(() => true)) !== undefined;
  const isGone = async (paths: readonly string[]): Promise<boolean> =>
    !(await Promise.all(paths.map(exists))).includes(true);
  const keep = async (paths: string[], test: (path: string) => Promise<boolean>): Promise<string[]> => {
    const passed = await Promise.all(paths.map(test));
    return paths.filter((_, index) => passed[index]);
  };

  const missing = await keep(
    cited,
    async (path) => spellingsOf(place, path).length > 0 && (await isGone(spellingsOf(place, path))),
  );
  if (missing.length === 0) return [];
  const then = indexByName(await filesWhenWritten(ports, place, manifest));
  return keep(missing, async (path) => {
    const spellings = spellingsOf(place, path);
    const namesakes = then.get(spellings[0]?.split("/").at(-1) ?? "") ?? [];
    if (spellings.some((spelling) => namesakes.includes(spelling))) return true;
    const endingSo = namesakes.filter((known) => known.endsWith(`/${spellings[0] ?? ""}`));
    return endingSo.length === 1 && isGone(endingSo);
  });
}

/** Each file and each folder above one, under its last name. */
function indexByName(files: readonly string[]): Map<string, string[]> {
  const paths = new Set<string>();
  for (const file of files) {
    for (let path = file; path && !paths.has(path); path = path.slice(0, Math.max(0, path.lastIndexOf("/"))))
      paths.add(path);
  }
  const byName = new Map<string, string[]>();
  for (const path of paths) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    const namesakes = byName.get(name) ?? [];
    namesakes.push(path);
    byName.set(name, namesakes);
  }
  return byName;
}

async function filesWhenWritten(
  ports: Pick<Ports, "files" | "git">,
  place: HandoffPlace,
  manifest?: Manifest,
): Promise<string[]> {
  const { projectRoot } = place;
  const repository = await ports.git.repository(projectRoot);
  const hasGit = repository !== undefined && (await ports.files.contains(projectRoot, repository.root));
  const snapshot = manifest?.snapshot;
  const commit = snapshot ? snapshot.commit : hasGit ? await commitWhenWritten(ports, place, manifest) : undefined;
  const committed = hasGit && commit ? await ports.git.filesAt(projectRoot, commit) : [];
  const uncommitted = new Map(Object.entries(snapshot?.files ?? {}));
  return [...committed, ...uncommitted.keys()].filter((path) => uncommitted.get(path) !== null);
}

/** By the time of the manifest or the stated date, else the handoff's last commit, else the file's time. */
async function commitWhenWritten(
  { files, git }: Pick<Ports, "files" | "git">,
  { path, projectRoot, handoff }: HandoffPlace,
  manifest?: Manifest,
): Promise<string | undefined> {
  const at = async (ms: number): Promise<string | undefined> =>
    (await git.log(projectRoot, { until: new Date(ms).toISOString(), limit: 1 }))[0]?.id;
  const stated = new Date((manifest?.generated_unix ?? 0) * 1000 || (handoff.header.date ?? NaN)).getTime();
  const byDate = Number.isNaN(stated) ? undefined : await at(stated);
  if (byDate) return byDate;
  const [last] = await git.log(projectRoot, { path: portableRelative(projectRoot, path), limit: 1 });
  const modifiedMs = last ? undefined : (await files.stat(path))?.modifiedMs;
  return modifiedMs === undefined ? last?.id : at(modifiedMs);
}
