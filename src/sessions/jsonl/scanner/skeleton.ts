// A line's skeleton is its JSON with a mark in place of each string or number that is a value. skeleton.wat makes it.
import program from "./skeleton.wat";

/** Marks a string or number that is among the values as it is. */
export const SHORT_VALUE = "\x01";
/** Marks a long string, of which only the place in the text is reported. */
export const LONG_VALUE = "\x02";

const TEXT_AT = 16384;
const SPARE_BYTES = 128;
const PAGE_BYTES = 64 * 1024;
/** A memory never shrinks, so one that was grown for a longer text is let go. */
const LONGEST_KEPT_TEXT = 8 * 2 ** 20;

/** The numbers that the report has for each line, by their distance from its first. `next` is that of the next line. */
export const LINE = { end: 0, skeletonStart: 1, skeletonEnd: 2, next: 3, firstChange: 4 } as const;
/**
 * Those for each mark that has another value than on the last line whose skeleton was in the same place. `from` is a
 * short value's index in `values`. With `to`, it is a long string's place in the text.
 */
export const CHANGE = { mark: 0, from: 1, to: 2, length: 3 } as const;

export interface TextParts {
  /** From the first line on, and seldom short of the last. Good until the next text is taken apart. */
  readonly report: Int32Array;
  readonly values: readonly unknown[];
  /** As Latin-1, which keeps any two apart. That of a line with a cut or invalid string is no JSON. */
  readonly skeletonOf: (line: number) => string;
}

const NO_PARTS: TextParts = { report: new Int32Array(0), values: [], skeletonOf: () => "" };

type Areas = readonly [skeletonsAt: number, valuesAt: number, listAt: number, reportAt: number, limit: number];

interface Machine {
  readonly memory: WebAssembly.Memory;
  readonly takeApart: (textEnd: number, ...areas: Areas) => readonly [reportEnd: number, listEnd: number];
}

/** For texts that must be copied in, and for the one that is read into place. */
let forCopies: Machine | undefined;
let forReading: Machine | undefined;
// WebAssembly writes the low byte of a number first, and an `Int32Array` must read it so.
let isAvailable = new Uint8Array(Int32Array.of(1).buffer)[0] === 1;

/** Room to read a text into, from which it is taken apart without a copy. Every call gives the same memory. */
export function readingRoom(size: number): Buffer {
  forReading ??= start();
  const memory = forReading && memoryFor(forReading, size);
  return memory?.subarray(TEXT_AT, TEXT_AT + size) ?? Buffer.allocUnsafe(size);
}

/** It gives no lines when a number is invalid, and where the program cannot run. */
export function takeApart(text: Uint8Array): TextParts {
  const isInPlace = text.buffer === forReading?.memory.buffer && text.byteOffset === TEXT_AT;
  const machine = isInPlace ? forReading : text.length > LONGEST_KEPT_TEXT ? start() : (forCopies ??= start());
  const bytes = machine && memoryFor(machine, text.length);
  if (!bytes) return NO_PARTS;
  if (!isInPlace) bytes.set(text, TEXT_AT);
  const areas = areasFor(text.length);
  const [, , listAt, reportAt] = areas;
  const [reportEnd, listEnd] = machine.takeApart(TEXT_AT + text.length, ...areas);
  const values = parseList(bytes, listAt, listEnd);
  if (!values) return NO_PARTS;
  const report = new Int32Array(bytes.buffer, reportAt, (reportEnd - reportAt) / Int32Array.BYTES_PER_ELEMENT);
  const addressAt = (index: number): number => TEXT_AT + (report[index] ?? 0);
  const skeletonOf = (line: number): string =>
    bytes.toString("latin1", addressAt(line + LINE.skeletonStart), addressAt(line + LINE.skeletonEnd));
  return { report, values, skeletonOf };
}

/** Room that is never written to takes no memory. With its length or its comma, a value can take twice what it does in the text. */
function areasFor(textLength: number): Areas {
  const aligned = Math.ceil(textLength / SPARE_BYTES) * SPARE_BYTES;
  const after = (at: number, times: number): number => at + times * aligned + SPARE_BYTES;
  const skeletonsAt = after(TEXT_AT, 1);
  const valuesAt = after(skeletonsAt, 1);
  const listAt = after(valuesAt, 2);
  const reportAt = after(listAt, 2);
  return [skeletonsAt, valuesAt, listAt, reportAt, after(reportAt, 6)];
}

/** Undefined when the system refuses that much. */
function memoryFor({ memory }: Machine, textLength: number): Buffer | undefined {
  const [, , , , limit] = areasFor(textLength);
  const missing = limit + SPARE_BYTES - memory.buffer.byteLength;
  try {
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  } catch {
    return undefined;
  }
  return Buffer.from(memory.buffer);
}

/** The list is a comma before each value, which lacks only the brackets of an array. */
function parseList(bytes: Buffer, start: number, end: number): unknown[] | undefined {
  if (start === end) return [];
  bytes.write("[", start);
  bytes.write("]", end);
  try {
    return JSON.parse(bytes.toString("utf8", start, end + 1)) as unknown[];
  } catch {
    return undefined;
  }
}

/** It fails with `--jitless`, on a processor without SIMD, and under a limit on address space. */
function start(): Machine | undefined {
  if (!isAvailable) return undefined;
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(program, "base64"))).exports as Machine;
  } catch {
    isAvailable = false;
    return undefined;
  }
}
