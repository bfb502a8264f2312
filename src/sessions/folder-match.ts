import { realpathSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { remember } from "../platform/collections";
import { orNothing } from "../platform/errors";
import { isInside, samePath } from "../platform/paths";
import type { Disk } from "./disk";
import { folderHash, type Outline } from "./outline";

/**
 * Gives the working folder of a session that worked in one of the folders, below it or in another worktree of its
 * repository, and undefined for any other session.
 */
export function matchFolders(folders: readonly string[], disk: Disk): (outline: Outline) => string | undefined {
  const wanted = [...new Set(folders.flatMap((folder) => [folder, ...worktreesOf(folder, disk)]).flatMap(namesOf))];
  const byHash = new Map(wanted.map((folder) => [folderHash(folder), folder]));
  const isWanted = remember(
    (cwd) => cwd !== "" && namesOf(cwd).some((name) => wanted.some((folder) => isInside(folder, name))),
  );
  return ({ cwd, cwdHash = "", otherFolders = [] }) =>
    isWanted(cwd) || otherFolders.some(isWanted) ? cwd : byHash.get(cwdHash);
}

function realPath(path: string): string {
  return (isAbsolute(path) ? orNothing(() => realpathSync.native(path)) : undefined) ?? path;
}

function namesOf(folder: string): string[] {
  return [...new Set([folder, realPath(folder)])].flatMap(spellingsOf);
}

/** Read from git's own files, so that it needs no git and runs nothing from the repository. */
function worktreesOf(folder: string, disk: Disk): string[] {
  const gitFolder = linkedGitFolder(folder, disk) ?? join(folder, ".git");
  const common = resolve(gitFolder, disk.text(join(gitFolder, "commondir"))?.trim() ?? ".");
  const linked = disk.list(join(common, "worktrees")).flatMap(({ name }) => {
    const record = join(common, "worktrees", name);
    const worktree = dirname(resolve(record, disk.text(join(record, "gitdir"))?.trim() ?? "."));
    // A worktree that does not point back was removed, or was never this repository's.
    const back = linkedGitFolder(worktree, disk);
    return back && samePath(realPath(back), realPath(record)) ? [worktree] : [];
  });
  const isLinked = linked.some((worktree) => samePath(realPath(worktree), realPath(folder)));
  return isLinked && common === join(dirname(common), ".git") ? [dirname(common), ...linked] : linked;
}

function linkedGitFolder(worktree: string, disk: Disk): string | undefined {
  const pointer = disk.text(join(worktree, ".git"));
  return pointer?.startsWith("gitdir:") ? resolve(worktree, pointer.slice("gitdir:".length).trim()) : undefined;
}

const WSL_SHARE = /^[\\/]{2}wsl(?:\$|\.localhost)[\\/][^\\/]+/i;
/** `/mnt/c` in WSL, `/c` in Git Bash, `/c:` in a URI. */
const DRIVE_AS_FOLDER = /^(?:\/mnt|\/cygdrive)?\/([a-z]):?(?:\/|$)/i;

/** A folder, and its own system's name for it when it is spelt as seen from another. */
export function spellingsOf(folder: string): string[] {
  if (WSL_SHARE.test(folder)) return [folder, folder.replace(WSL_SHARE, "").replaceAll("\\", "/") || "/"];
  if (DRIVE_AS_FOLDER.test(folder)) return [folder, folder.replace(DRIVE_AS_FOLDER, "$1:/").replaceAll("/", "\\")];
  return [folder];
}
