// A line's skeleton is its JSON with a short stand-in for the text of each long string. skeleton.wat makes it.
import program from "./skeleton.wat";

const LONGEST_KEPT_STRING = 200;
/** Random, so that no transcript holds it. */
const MARK = `?${Math.random().toString(36).slice(2, 9).padEnd(7, "?")}`;
const OFFSET_DIGITS = 10;
const STAND_IN_LENGTH = MARK.length + 2 * OFFSET_DIGITS;

// The program's memory.
const COUNT_AT = 8;
const LINE_AT = 16;
const ROOM_AFTER_LINE = 32;
const PAGE_BYTES = 64 * 1024;
/** A memory never shrinks, so one that a huge line has grown past this is let go. */
const MOST_KEPT_BYTES = 8 * 2 ** 20;

export interface Skeleton {
  readonly json: string;
  readonly standIns: number;
}

interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly skeletonise: (end: number, longestKept: number) => number;
}

interface Machine extends Exports {
  readonly bytes: Buffer;
}

let kept: Machine | undefined;
let isAvailable = true;

/** Undefined when a string in the line is cut or invalid, and on a system that cannot run the program. */
export function skeletonOf(line: Uint8Array): Skeleton | undefined {
  const machine = machineFor(LINE_AT + line.length + ROOM_AFTER_LINE);
  if (!machine) return undefined;
  const { bytes, skeletonise } = machine;
  bytes.set(line, LINE_AT);
  const end = skeletonise(LINE_AT + line.length, LONGEST_KEPT_STRING);
  return end === 0 ? undefined : { json: bytes.toString("utf8", LINE_AT, end), standIns: bytes.readInt32LE(COUNT_AT) };
}

export function isStandIn(value: unknown): value is string {
  return typeof value === "string" && value.length === STAND_IN_LENGTH && value.startsWith(MARK);
}

/** The string that a stand-in replaced in a line. */
export function textOf(standIn: string, line: Buffer): string {
  const start = Number(standIn.slice(MARK.length, -OFFSET_DIGITS));
  const end = Number(standIn.slice(-OFFSET_DIGITS));
  return JSON.parse(line.toString("utf8", start - 1, end + 1)) as string;
}

function machineFor(size: number): Machine | undefined {
  if (kept && size <= kept.bytes.length) return kept;
  const isKept = size <= MOST_KEPT_BYTES;
  const exports = (isKept ? kept : undefined) ?? start();
  if (!exports) return undefined;
  const { memory, skeletonise } = exports;
  memory.grow(Math.max(0, Math.ceil((size - memory.buffer.byteLength) / PAGE_BYTES)));
  const machine = { memory, skeletonise, bytes: Buffer.from(memory.buffer) };
  machine.bytes.write(MARK);
  if (isKept) kept = machine;
  return machine;
}

/** It fails with `--jitless`, on a processor without SIMD, and under a limit on address space. */
function start(): Exports | undefined {
  if (!isAvailable) return undefined;
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(program, "base64"))).exports as Exports;
  } catch {
    isAvailable = false;
    return undefined;
  }
}
