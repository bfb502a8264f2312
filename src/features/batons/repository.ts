import { join, resolve } from "node:path";
import { orNothing } from "../../platform/errors";
import type { Ports } from "../ports";

const POINTER_LIMIT_BYTES = 8_192;

/** The file that holds all of the user's personal batons. */
export function ledgerPath({ environment }: Pick<Ports, "environment">): string {
  return join(environment.stateFolder, "batons.json");
}

export function sharedFolder(projectRoot: string): string {
  return join(projectRoot, ".claude", "batons");
}

/**
 * The key of a project's batons: the git folder that its worktrees share, else the folder itself.
 * Read from disk, not asked of git, so that it is the same in Restricted Mode and cheap in a hook.
 */
export async function repositoryKey({ files }: Pick<Ports, "files">, projectRoot: string): Promise<string> {
  const dotGit = join(projectRoot, ".git");
  const kind = (await files.stat(dotGit))?.kind;
  if (kind !== "file") return files.realPath(kind === "folder" ? dotGit : projectRoot);

  const read = async (path: string): Promise<string> =>
    (await orNothing(files.readUtf8(path, POINTER_LIMIT_BYTES)))?.trim() ?? "";
  const own = resolve(projectRoot, (await read(dotGit)).replace(/^gitdir: ?/, ""));
  return files.realPath(resolve(own, await read(join(own, "commondir"))));
}
