import fs from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { systemCode, orNothing } from "./errors";
import { makerHasEnded, newMark } from "./process-mark";

const TEMPORARY = /^\.handoff-(.+)\.tmp$/;
/** On Windows a rename fails while a virus scanner or an editor has the target open, so it is tried for five seconds. */
const RENAME_TRIES = process.platform === "win32" ? 100 : 1;

const sweptFolders = new Set<string>();

/**
 * Writes beside the file, flushes, and renames. The file keeps its mode and owner; a new one gets `newMode`.
 * write-file-atomic will not do: it misses a write that a full disk cut short, and puts the stub in place.
 */
export async function writeAtomically(path: string, content: string | Uint8Array, newMode: number): Promise<void> {
  const existing = await orNothing(fs.stat(path));
  // A rename would get around a file that someone made read-only.
  if (existing) await fs.access(path, fs.constants.W_OK);
  const temporary = join(dirname(path), `.handoff-${newMark()}.tmp`);
  try {
    const file = await fs.open(temporary, "wx", existing ? existing.mode & 0o777 : newMode);
    try {
      await file.writeFile(content);
      // Some file systems have no owners or modes, and only root may give a file away.
      if (existing)
        await Promise.allSettled([file.chown(existing.uid, existing.gid), file.chmod(existing.mode & 0o777)]);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, path);
  } catch (error) {
    await orNothing(fs.rm(temporary, { force: true }));
    throw error;
  }
  await sweep(dirname(path));
}

async function rename(from: string, to: string, tries = RENAME_TRIES): Promise<void> {
  try {
    await fs.rename(from, to);
  } catch (error) {
    if (tries === 1 || !/^(?:EPERM|EACCES|EBUSY)$/.test(systemCode(error) ?? "")) throw error;
    await sleep(50);
    await rename(from, to, tries - 1);
  }
}

/** Removes what killed processes left in a folder, the first time that this one writes there. */
async function sweep(folder: string): Promise<void> {
  if (sweptFolders.has(folder)) return;
  sweptFolders.add(folder);
  const names = (await orNothing(fs.readdir(folder))) ?? [];
  const strays = names.filter((name) => TEMPORARY.test(name) && makerHasEnded(name.replace(TEMPORARY, "$1")));
  await Promise.allSettled(strays.map((name) => fs.rm(join(folder, name))));
}
