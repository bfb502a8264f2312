import { join } from "node:path";
import { isProjectPath } from "../../handoff/cited-files";
import type { SavedState } from "../../handoff/saved-state";
import { mapInBatches } from "../../platform/collections";
import { orNothing } from "../../platform/errors";
import type { FileInfo } from "../../platform/files";
import { hashContent } from "../../platform/hash";
import type { ChangedFile } from "../../project/git";
import type { Ports } from "../ports";
import { combineChanges, type FileDrift, isGone } from "./drift";

const STATS_AT_ONCE = 64;
const HASH_LIMIT_BYTES = 32 * 2 ** 20;
/** Files whose times are this close were written together: by one session, or by one copy of the project. */
const TOGETHER_MS = 1000;

type ChangePorts = Pick<Ports, "files" | "git">;

/** Every file that git or the snapshot's hashes show to differ from what it was at the save. */
export async function readChangedFiles(ports: ChangePorts, root: string, saved: SavedState): Promise<FileDrift[]> {
  const fromGit = new Map((await readGitChanges(ports, root, saved)).map((file) => [file.path, file]));
  const hashed = Object.entries(saved.hashes).filter(([path]) => isProjectPath(path));
  const existed = new Set(hashed.flatMap(([path, hash]) => (hash === null ? [] : path)));

  // A hash tells what a file was at the save, where git knows only the commit before it.
  for (const [path, hash] of hashed) {
    const change = await compareWithHash(ports, root, path, hash);
    const to = fromGit.get(path)?.to;
    if (!change) fromGit.delete(path);
    else if (change !== "deleted" || to === undefined || existed.has(to)) fromGit.set(path, { path, change });
  }
  // A rename whose target was there at the save had happened by then.
  return [...fromGit.values()].filter(({ to }) => to === undefined || !existed.has(to));
}

/** For a file that neither git nor a hash knows: whether its time says that it was written after the save. */
export async function isNewerThanSave(
  ports: ChangePorts,
  root: string,
  path: string,
  saved: SavedState,
): Promise<boolean> {
  const info = await statInside(ports, root, path);
  return info?.kind === "file" && isAfterSave(info.modifiedMs, saved);
}

function isAfterSave(time: number, saved: SavedState): boolean {
  if (isWhereItWasSaved(saved)) return time > Math.max(saved.time, saved.fileTime);
  return time > saved.time && Math.abs(time - saved.fileTime) > TOGETHER_MS;
}

/** Whether the handoff's file is still the one that the save wrote. In a clone or a copy, file times say less. */
export function isWhereItWasSaved({ basis, time, fileTime }: SavedState): boolean {
  return basis === "snapshot" && Math.abs(fileTime - time) < 10 * TOGETHER_MS;
}

async function readGitChanges(ports: ChangePorts, root: string, saved: SavedState): Promise<FileDrift[]> {
  const { repository, base, basis, hashes } = saved;
  if (!repository) return [];
  const [committed, uncommitted] = await Promise.all([
    base && base !== repository.commit ? ports.git.changedSince(root, base) : [],
    ports.git.uncommitted(root),
  ]);
  const isCut = saved.caveats.includes("snapshot-cut");
  const timeOf = async (path: string): Promise<number> =>
    (await orNothing(ports.files.stat(join(root, path))))?.modifiedMs ?? 0;
  const isSince = async (file: FileDrift): Promise<boolean> => {
    // The snapshot holds all that was uncommitted at the save, but for files beyond its limits.
    const wouldBeInSnapshot = basis === "snapshot" && base !== undefined && file.change !== "added" && !isCut;
    if (wouldBeInSnapshot || isGone(file) || Object.hasOwn(hashes, file.path)) return true;
    const time = await timeOf(file.path);
    return file.change === "added" ? isAfterSave(time, saved) : time > saved.time;
  };
  const since = async (files: readonly FileDrift[]): Promise<FileDrift[]> =>
    (await mapInBatches(files, STATS_AT_ONCE, async (file) => ((await isSince(file)) ? [file] : []))).flat();
  const inCommits = committed.map(asDrift);
  return combineChanges(
    isCut && isWhereItWasSaved(saved) ? await since(inCommits) : inCommits,
    await since(uncommitted.map(asDrift)),
  );
}

function asDrift({ path, change, from }: ChangedFile): FileDrift {
  if (change === "renamed" && from !== undefined) return { path: from, change, to: path };
  return { path, change: change === "untracked" ? "added" : change };
}

async function compareWithHash(
  { files }: ChangePorts,
  root: string,
  path: string,
  hash: string | null,
): Promise<FileDrift["change"] | undefined> {
  if (!(await files.contains(root, join(root, path)))) return undefined;
  const exists = (await orNothing(files.stat(join(root, path)))) !== undefined;
  if (hash === null) return exists ? "added" : undefined;
  if (!exists) return "deleted";
  const bytes = await orNothing(files.readBytes(join(root, path), HASH_LIMIT_BYTES));
  return bytes && hashContent(bytes) === hash ? undefined : "modified";
}

/** Undefined when nothing is there, or when a link leads out of the project. */
export async function statInside(
  { files }: Pick<Ports, "files">,
  root: string,
  path: string,
): Promise<FileInfo | undefined> {
  const info = await orNothing(files.stat(join(root, path)));
  return info && (await files.contains(root, join(root, path))) ? info : undefined;
}
