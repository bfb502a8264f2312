import type { Cache } from "./cache";
import { compareWithDisk, type Fingerprint } from "./fingerprint";
import type { Recording } from "./recording/recording";

/** Less than this is read again sooner than a checkpoint is written. */
const WORTH_KEEPING_BYTES = 256 * 1024;

export interface InheritedFile {
  readonly print: Fingerprint;
  /** The inherited part ended before the file did, so what is added to it does not matter. */
  readonly mayGrow: boolean;
}

/** All that is needed to go on reading a transcript from where an earlier read stopped. */
export interface Checkpoint {
  readonly inherited: readonly InheritedFile[];
  readonly print: Fingerprint;
  readonly damagedLines: number;
  readonly recording: Recording;
  readonly state: unknown;
}

export interface StoredCheckpoint extends Checkpoint {
  readonly storedBytes: number;
}

/** The checkpoint of a transcript, unless it or a file that it inherits was rewritten since. */
export async function loadCheckpoint(cache: Cache, key: string): Promise<StoredCheckpoint | undefined> {
  const stored = await cache.read(key);
  if (!stored) return undefined;
  const checkpoint = stored.value as Checkpoint;
  const holds = [...checkpoint.inherited, { print: checkpoint.print, mayGrow: true }].every(({ print, mayGrow }) => {
    const change = compareWithDisk(print);
    return change === "same" || (change === "grown" && mayGrow);
  });
  return holds ? { ...checkpoint, storedBytes: stored.bytes } : undefined;
}

/** A checkpoint is replaced once the bytes read past it outweigh it, so a turn never costs a write of the whole. */
export function isWorthStoring(newBytes: number, earlier: StoredCheckpoint | undefined): boolean {
  return newBytes >= Math.max(WORTH_KEEPING_BYTES, earlier?.storedBytes ?? 0);
}
