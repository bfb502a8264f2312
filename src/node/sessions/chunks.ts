import { closeSync, openSync, readSync } from "node:fs";
import { Decompress } from "fzstd";

const CHUNK_BYTES = 96 * 1024;
/** Small, because one piece of a compressed file can unpack to thousands of times its size. */
const COMPRESSED_CHUNK_BYTES = 2048;

/** Shared by all reads: each copies its bytes out before another can start. */
const scratch = Buffer.allocUnsafeSlow(CHUNK_BYTES);

export interface Chunk {
  /** One character for each byte. */
  readonly bytes: string;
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

/** A file's content from a position on; a compressed file is unpacked, and always from its start. */
export function* readChunks(path: string, from: number, firstBytes: number = CHUNK_BYTES): Generator<Chunk> {
  const file = openSync(path, "r");
  try {
    yield* isCompressed(path) ? unpack(file) : copy(file, from, firstBytes);
  } finally {
    closeSync(file);
  }
}

/** The bytes from `start` to `end` of a plain file, one character for each. */
export function readRange(path: string, start: number, end: number): string {
  let bytes = "";
  for (const chunk of readChunks(path, start, Math.min(end - start, CHUNK_BYTES))) {
    bytes += chunk.bytes;
    if (chunk.position >= end) break;
  }
  return bytes.slice(0, end - start);
}

function* copy(file: number, from: number, firstBytes: number): Generator<Chunk> {
  for (let position = from, size = firstBytes; ; size = Math.min(size * 2, CHUNK_BYTES)) {
    const count = readSync(file, scratch, 0, size, position);
    if (count === 0) return;
    position += count;
    yield { bytes: scratch.toString("latin1", 0, count), position };
  }
}

function* unpack(file: number): Generator<Chunk> {
  const unpacked: string[] = [];
  const stream = new Decompress((data) => {
    unpacked.push(Buffer.from(data.buffer, data.byteOffset, data.length).toString("latin1"));
  });
  for (let position = 0, ended = false; !ended;) {
    // The decompressor keeps what it is given, so each piece needs memory of its own.
    const piece = new Uint8Array(COMPRESSED_CHUNK_BYTES);
    const count = readSync(file, piece, 0, piece.length, position);
    position += count;
    ended = count === 0;
    try {
      stream.push(piece.subarray(0, count), ended);
    } catch {
      // What cannot be unpacked reads as NUL padding: one damaged line after all that could be.
      unpacked.push("\0");
      ended = true;
    }
    for (const bytes of unpacked.splice(0)) yield { bytes, position };
  }
}
