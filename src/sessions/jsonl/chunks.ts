import { Decompress } from "fzstd";
import { closeSync, openSync, readSync } from "node:fs";
import { LINE_FEED } from "./lines";

const CHUNK_BYTES = 512 * 1024;
/** Enough for a line with a screenshot. */
const LONGEST_CHUNK_BYTES = 4 * 2 ** 20;
/** Small, because one piece of a compressed file can unpack to thousands of times its size. */
const COMPRESSED_CHUNK_BYTES = 2048;

export interface Chunk {
  readonly bytes: Buffer;
  /** How far into the file on disk the read has come. */
  readonly position: number;
}

export function isCompressed(path: string): boolean {
  return path.endsWith(".zst");
}

/** A file that holds one JSON document, where others hold a record on each line. */
export function isDocument(path: string): boolean {
  return path.endsWith(".json");
}

/**
 * A file's content; a compressed file is unpacked. For a read that may end early, give the `opening` bytes that are at
 * hand: they are the first chunk, and the next ones double from there.
 */
export function* readChunks(path: string, opening: Buffer = Buffer.alloc(0)): Generator<Chunk> {
  if (opening.length > 0 && !isCompressed(path)) yield { bytes: opening, position: opening.length };
  const file = openSync(path, "r");
  try {
    yield* isCompressed(path) ? unpack(file) : copy(file, opening.length);
  } finally {
    closeSync(file);
  }
}

/**
 * A file's content from a position on, or all of a compressed one. Chunks end with a line where they can, and may be
 * read into the memory that `room` gives, so use each before anything else can run.
 */
export function* streamChunks(path: string, from: number, room: (size: number) => Buffer): Generator<Chunk> {
  if (isCompressed(path)) {
    yield* readChunks(path);
    return;
  }
  const file = openSync(path, "r");
  try {
    const memory = room(LONGEST_CHUNK_BYTES);
    for (let position = from; ;) {
      const bytes = readLines(file, position, memory);
      if (bytes.length === 0) return;
      position += bytes.length;
      yield { bytes, position };
    }
  } finally {
    closeSync(file);
  }
}

/** Whole lines, or else all that fits. Reading the start of a line again costs less than joining its two parts. */
function readLines(file: number, position: number, memory: Buffer): Buffer {
  for (let length = 0; ;) {
    const count = readSync(file, memory, length, Math.min(CHUNK_BYTES, memory.length - length), position + length);
    const feed = memory.subarray(length, length + count).lastIndexOf(LINE_FEED);
    if (feed >= 0 || count === 0) return memory.subarray(0, length + feed + 1);
    length += count;
  }
}

/** Gives the bytes from `start` to `end` of a plain file, or as many as it has. */
export type RangeReader = (start: number, end: number) => Buffer;

export function readRange(path: string, start: number, end: number): Buffer {
  return withOpenFile(path, (read) => read(start, end));
}

/** For several reads of one file. The reader must not outlive `use`. */
export function withOpenFile<T>(path: string, use: (read: RangeReader) => T): T {
  const file = openSync(path, "r");
  try {
    return use((start, end) => {
      const bytes = Buffer.allocUnsafe(end - start);
      let length = 0;
      for (let count = -1; count !== 0 && length < bytes.length; length += count)
        count = readSync(file, bytes, length, bytes.length - length, start + length);
      return bytes.subarray(0, length);
    });
  } finally {
    closeSync(file);
  }
}

function* copy(file: number, from: number): Generator<Chunk> {
  for (let position = from, size = from * 2 || CHUNK_BYTES; ; size = Math.min(size * 2, CHUNK_BYTES)) {
    const bytes = Buffer.allocUnsafe(size);
    const count = readSync(file, bytes, 0, size, position);
    if (count === 0) return;
    position += count;
    yield { bytes: bytes.subarray(0, count), position };
  }
}

function* unpack(file: number): Generator<Chunk> {
  const unpacked: Buffer[] = [];
  // The decompressor writes into its own window again, so what it hands out is copied.
  const stream = new Decompress((data) => unpacked.push(Buffer.from(data)));
  for (let position = 0, ended = false; !ended;) {
    // It also keeps what it is given, so each piece needs memory of its own.
    const piece = new Uint8Array(COMPRESSED_CHUNK_BYTES);
    const count = readSync(file, piece, 0, piece.length, position);
    position += count;
    ended = count === 0;
    try {
      stream.push(piece.subarray(0, count), ended);
    } catch {
      // What cannot be unpacked reads as NUL padding: one damaged line after all that could be.
      unpacked.push(Buffer.alloc(1));
      ended = true;
    }
    for (const bytes of unpacked.splice(0)) yield { bytes, position };
  }
}
