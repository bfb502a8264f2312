// To take a lock, a process puts a claim with a name of its own into the lock's folder, and holds the lock if no other
// live claim is there. A dead holder's claim is removed by that name, so two processes can never both take it over.
import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { HandoffError, systemCode, writeFailure, orNothing } from "./errors";
import { pathKey } from "./paths";
import { makerHasEnded, newMark } from "./process-mark";

/** For a holder that cannot be asked: one on another machine, a stopped worker thread, or a process id in use again. */
const STALE_AFTER_MS = 15_000;
const REFRESH_EVERY_MS = 2000;
const GIVE_UP_AFTER_MS = 60_000;
const LONGEST_PAUSE_MS = 100;

/** Locks live in the state folder, so that a killed process leaves nothing in a project. */
export async function withLock<T>(stateFolder: string, path: string, work: () => Promise<T>): Promise<T> {
  const name = createHash("sha256").update(pathKey(path)).digest("hex").slice(0, 32);
  const claim = await acquire(join(stateFolder, "locks", name), path);
  if (claim === undefined) return work();
  const refresh = setInterval(() => void orNothing(fs.utimes(claim, new Date(), new Date())), REFRESH_EVERY_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(refresh);
    // The work is done either way: a claim that stays goes stale, and a folder that stays has a new claim in it.
    await fs
      .rm(claim)
      .then(() => fs.rmdir(dirname(claim)))
      .catch(() => undefined);
  }
}

/** Undefined where the state folder is read-only, as in an agent's sandbox. Saving unlocked beats not saving. */
async function acquire(folder: string, path: string): Promise<string | undefined> {
  const deadline = Date.now() + GIVE_UP_AFTER_MS;
  let vanished = 0;
  for (let pause = 4; Date.now() < deadline; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    try {
      const claim = await tryToClaim(folder);
      if (claim) return claim;
    } catch (cause) {
      // The last holder removed the folder just as this process was about to use it.
      if (systemCode(cause) === "ENOENT" && ++vanished < 100) continue;
      const error = writeFailure(folder, cause);
      if (error.failure.code === "read-only") return undefined;
      throw error;
    }
    await sleep(pause * Math.random());
  }
  throw new HandoffError({ code: "locked", path });
}

async function tryToClaim(folder: string): Promise<string | undefined> {
  await fs.mkdir(folder, { recursive: true, mode: 0o700 });
  if (await hasLiveClaim(folder)) return undefined;
  const mark = newMark();
  await fs.writeFile(join(folder, mark), "", { flag: "wx" });
  if (!(await hasLiveClaim(folder, mark))) return join(folder, mark);
  await fs.rm(join(folder, mark), { force: true });
  return undefined;
}

/** Removes the dead claims on the way. */
async function hasLiveClaim(folder: string, own?: string): Promise<boolean> {
  for (const mark of (await fs.readdir(folder)).filter((name) => name !== own)) {
    const refreshed = (await orNothing(fs.stat(join(folder, mark))))?.mtimeMs ?? 0;
    if (!makerHasEnded(mark) && Math.abs(Date.now() - refreshed) < STALE_AFTER_MS) return true;
    await fs.rm(join(folder, mark), { force: true, recursive: true });
  }
  return false;
}
