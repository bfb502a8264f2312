// A line's skeleton is its JSON with a mark in place of each string or number that is a value. skeleton.wat makes it.
import program from "./skeleton.wat";

/** Marks a string or number that is among the values as it is. */
export const SHORT_VALUE = "\x01";
/** Marks a long string, of which the values have only the place in the text, as `[start, end]`. */
export const LONG_VALUE = "\x02";

const TEXT_AT = 16384;
const SPARE_BYTES = 128;
const PAGE_BYTES = 64 * 1024;
/** A memory never shrinks, so one that was grown for a longer text is let go. */
const LONGEST_KEPT_TEXT = 8 * 2 ** 20;

/**
 * Where a line ends and where its skeleton is. Then come the index and the value of each mark that has another value
 * than on the last line whose skeleton was there.
 */
export type LineParts = readonly [end: number, skeletonStart: number, skeletonEnd: number, ...changes: unknown[]];
export const FIRST_CHANGE = 3;

export interface TextParts {
  /** From the first line on, and seldom short of the last. */
  readonly lines: readonly LineParts[];
  /** By where each starts, as Latin-1, which keeps any two apart. That of a line with a cut or invalid string is no JSON. */
  readonly skeletons: ReadonlyMap<number, string>;
}

interface Machine {
  readonly memory: WebAssembly.Memory;
  readonly takeApart: (
    textEnd: number,
    skeletonsAt: number,
    valuesAt: number,
    reportAt: number,
    limit: number,
  ) => number;
}

/** For texts that must be copied in, and for the one that is read into place. */
let forCopies: Machine | undefined;
let forReading: Machine | undefined;
let isAvailable = true;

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
  if (!bytes) return { lines: [], skeletons: new Map() };
  if (!isInPlace) bytes.set(text, TEXT_AT);
  const { skeletonsAt, valuesAt, reportAt, limit } = areasFor(text.length);
  const reportEnd = machine.takeApart(TEXT_AT + text.length, skeletonsAt, valuesAt, reportAt, limit);

  const lines = parseReport(bytes, reportAt, reportEnd);
  const skeletons = new Map<number, string>();
  for (const line of lines)
    if (!skeletons.has(line[1])) skeletons.set(line[1], bytes.toString("latin1", TEXT_AT + line[1], TEXT_AT + line[2]));
  return { lines, skeletons };
}

/** Room that is never written to takes no memory. With its length byte, a value can take twice what it does in the text. */
function areasFor(textLength: number): Record<"skeletonsAt" | "valuesAt" | "reportAt" | "limit", number> {
  const after = (at: number, times: number): number => at + times * textLength + SPARE_BYTES;
  const skeletonsAt = after(TEXT_AT, 1);
  const valuesAt = after(skeletonsAt, 1);
  const reportAt = after(valuesAt, 2);
  return { skeletonsAt, valuesAt, reportAt, limit: after(reportAt, 6) };
}

/** Undefined when the system refuses that much. */
function memoryFor({ memory }: Machine, textLength: number): Buffer | undefined {
  const missing = areasFor(textLength).limit + SPARE_BYTES - memory.buffer.byteLength;
  try {
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  } catch {
    return undefined;
  }
  return Buffer.from(memory.buffer);
}

/** The report is a comma before each line, which lacks only the brackets of an array. */
function parseReport(bytes: Buffer, start: number, end: number): LineParts[] {
  bytes.write("[", start);
  bytes.write("]", end);
  try {
    return JSON.parse(bytes.toString("utf8", start, end + 1)) as LineParts[];
  } catch {
    return [];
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
