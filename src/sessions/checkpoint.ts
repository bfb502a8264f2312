import type { Cache } from "./cache";
import { type Column, fromColumn, toColumn } from "./columns";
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

type LongList = "entries" | "edits" | "testRuns";

interface CheckpointFile extends Omit<Checkpoint, "recording"> {
  readonly recording: Omit<Recording, LongList> & { readonly [Name in LongList]: Column<Recording[Name][number]> };
}

export function storeCheckpoint(cache: Cache, key: string, { recording, ...rest }: Checkpoint): Promise<void> {
  const { entries, edits, testRuns } = recording;
  const columns = { entries: toColumn(entries), edits: toColumn(edits), testRuns: toColumn(testRuns) };
  return cache.write(key, { ...rest, recording: { ...recording, ...columns } } satisfies CheckpointFile);
}

/** The checkpoint of a transcript, unless it or a file that it inherits was rewritten since. */
export async function loadCheckpoint(cache: Cache, key: string): Promise<StoredCheckpoint | undefined> {
  const stored = await cache.read(key);
  if (!stored) return undefined;
  const { recording, ...checkpoint } = stored.value as CheckpointFile;
  const holds = [...checkpoint.inherited, { print: checkpoint.print, mayGrow: true }].every(({ print, mayGrow }) => {
    const change = compareWithDisk(print);
    return change === "same" || (change === "grown" && mayGrow);
  });
  if (!holds) return undefined;
  const { entries, edits, testRuns } = recording;
  const lists = { entries: fromColumn(entries), edits: fromColumn(edits), testRuns: fromColumn(testRuns) };
  return { ...checkpoint, recording: { ...recording, ...lists }, storedBytes: stored.bytes };
}

/** A checkpoint is replaced once the bytes read past it outweigh it, so a turn never costs a write of the whole. */
export function isWorthStoring(newBytes: number, earlier: StoredCheckpoint | undefined): boolean {
  return newBytes >= Math.max(WORTH_KEEPING_BYTES, earlier?.storedBytes ?? 0);
}
