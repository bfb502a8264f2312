import { createHash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { HandoffError } from "../core/errors";
import { pathKey } from "../core/paths";
import { systemCode, writeFailure } from "./disk-errors";

/** A holder refreshes its lock while it lives, so one this old belongs to a process that died. */
const STALE_AFTER_MS = 10_000;
const RETRY = { retries: 400, factor: 1.2, minTimeout: 5, maxTimeout: 100, randomize: true };

/** Locks live in the state folder, so that a killed process leaves nothing in a project. */
export async function withLock<T>(stateFolder: string, path: string, work: () => Promise<T>): Promise<T> {
  const release = await acquire(join(stateFolder, "locks"), path);
  try {
    return await work();
  } finally {
    // The work is done either way; a lock that cannot be removed goes stale.
    await release().catch(() => undefined);
  }
}

async function acquire(folder: string, path: string): Promise<() => Promise<void>> {
  const { lock } = await import("proper-lockfile");
  const name = createHash("sha256").update(pathKey(path)).digest("hex").slice(0, 32);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    // Every write is atomic, so a holder that lost its lock may finish rather than crash its host.
    return await lock(join(folder, name), {
      realpath: false,
      stale: STALE_AFTER_MS,
      retries: RETRY,
      onCompromised: () => undefined,
    });
  } catch (cause) {
    throw systemCode(cause) === "ELOCKED"
      ? new HandoffError({ code: "locked", path }, { cause })
      : writeFailure(folder, cause);
  }
}
