import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, type Stats } from "node:fs";
import { orNothing } from "../../platform/errors";
import type { Cache } from "../cache";
import { statFile } from "../disk";
import type { Recording } from "../recording/recording";
import { isCompressed, isDocument } from "./chunks";

/** Less than this is read again sooner than a checkpoint is written. */
const WORTH_KEEPING_BYTES = 256 * 1024;

export interface InheritedFile {
  readonly print: Fingerprint;
  /** The inherited part ended before the file did, so what is added to it does not matter. */
  readonly mayGrow: boolean;
}

/** All that is needed to go on reading a transcript from where an earlier read stopped. */
export interface ReadCheckpoint {
  readonly inherited: readonly InheritedFile[];
  readonly print: Fingerprint;
  readonly damagedLines: number;
  readonly recording: Recording;
  readonly state: unknown;
}

export interface StoredCheckpoint extends ReadCheckpoint {
  readonly storedBytes: number;
}

/** The checkpoint of a transcript, unless it or a file that it inherits was rewritten since. */
export async function loadCheckpoint(cache: Cache, key: string): Promise<StoredCheckpoint | undefined> {
  const stored = await cache.read(key);
  if (!stored) return undefined;
  const checkpoint = stored.value as ReadCheckpoint;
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

const HASHED_WHOLE_BYTES = 2 * 2 ** 20;
const SAMPLES = 128;
const SAMPLE_BYTES = 4096;

export type ByteRange = readonly [start: number, end: number];

/** Tells whether the part of a file that was read is still the same, without reading all of it again. */
export interface Fingerprint {
  readonly path: string;
  readonly size: number;
  readonly modifiedMs: number;
  /** Where reading stopped. */
  readonly end: number;
  /** The lines with the user's words, which are always compared. */
  readonly statements: readonly ByteRange[];
  readonly digest: string;
}

export function takeFingerprint(path: string, stats: Stats, end: number, statements: ByteRange[]): Fingerprint {
  const digest = onlyGrows(path) ? digestOf(path, end, statements) : "";
  return { path, size: stats.size, modifiedMs: stats.mtimeMs, end, statements, digest };
}

/** `grown` when bytes were added and those read before seem untouched. */
export function compareWithDisk(print: Fingerprint): "same" | "grown" | "rewritten" {
  const stats = statFile(print.path);
  if (!stats || stats.size < print.size) return "rewritten";
  const grown = stats.size > print.size;
  if (!grown && stats.mtimeMs !== print.modifiedMs) return "rewritten";
  if (!onlyGrows(print.path)) return grown ? "rewritten" : "same";
  if (orNothing(() => digestOf(print.path, print.end, print.statements)) !== print.digest) return "rewritten";
  return grown ? "grown" : "same";
}

/** Whether an agent adds to the file, where others are replaced whole. */
export function onlyGrows(path: string): boolean {
  return !isCompressed(path) && !isDocument(path);
}

/** A change of length anywhere moves the last sample, so only one of equal length, between samples, can pass. */
function samplesUpTo(end: number): ByteRange[] {
  if (end <= HASHED_WHOLE_BYTES) return [[0, end]];
  return Array.from({ length: SAMPLES }, (_, index) => {
    const start = Math.round(((end - SAMPLE_BYTES) * index) / (SAMPLES - 1));
    return [start, start + SAMPLE_BYTES];
  });
}

function digestOf(path: string, end: number, statements: readonly ByteRange[]): string {
  const hash = createHash("sha1");
  const buffer = Buffer.allocUnsafe(64 * 1024);
  const file = openSync(path, "r");
  try {
    for (const [from, to] of [...samplesUpTo(end), ...statements]) {
      for (let at = from; at < to; at += buffer.length) {
        hash.update(buffer.subarray(0, readSync(file, buffer, 0, Math.min(buffer.length, to - at), at)));
      }
    }
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}
