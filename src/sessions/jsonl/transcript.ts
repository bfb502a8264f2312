import { remember } from "../../platform/collections";
import { type JsonObject, parseObject } from "../../platform/fields";
import { isCompressed, isDocument, type RangeReader, readChunks, readRange } from "./chunks";
import { LINE_LIMIT_BYTES, LineSplitter, splitLines } from "./lines";
import type { Transcript } from "./reader";
import { readLine } from "./salvage";

const INDENTED_OBJECT = /^\ufeff?\{\r?\n/;
const OPENING_BYTES = 8;

/** The one record of a `.json` file, or of a renamed one. Undefined for any other, which is then read line by line. */
export function readDocument(
  path: string,
  size: number,
  opening: Buffer = readRange(path, 0, OPENING_BYTES),
): JsonObject | undefined {
  if (
    size > LINE_LIMIT_BYTES ||
    !(isDocument(path) || INDENTED_OBJECT.test(opening.toString("utf8", 0, OPENING_BYTES)))
  )
    return undefined;
  return parseObject(
    readRange(path, 0, size)
      .toString()
      .replace(/^\ufeff/, ""),
  );
}

const FIRST_READ_BYTES = 4 * 1024;
const HEAD_BYTES = 4 * 2 ** 20;
const NEAR_END_BYTES = 64 * 1024;
const TAIL_BYTES = 256 * 1024;
/** The tail reaches this far back when nothing has been found, which takes it past an image or two. */
const LONGEST_TAIL_BYTES = 4 * 2 ** 20;
/** A tail of fewer lines than this is made of bulky ones. */
const FEW_LINES = 12;

/** A look at the two ends of a file of a known size. Reading it throws what the disk throws. */
export function openTranscript(
  path: string,
  size: number,
  read: RangeReader = (start, end) => readRange(path, start, end),
): Transcript {
  const opening = read(0, FIRST_READ_BYTES);
  const document = readDocument(path, size, opening);
  if (document) return { path, first: () => [document], last: () => [document], nearEnd: () => [document] };
  return new Ends(path, size, opening, read);
}

/** A class, because generators that are made for each of thousands of files keep what they read until a full collection. */
class Ends implements Transcript {
  // A reader searches the tail several times over.
  readonly #piecesFrom = remember((start: number) => remember((end: number) => splitLines(this.read(start, end))));
  readonly #recordsInTail = remember(recordsOn);

  constructor(
    readonly path: string,
    private readonly size: number,
    private readonly opening: Buffer,
    private readonly read: RangeReader,
  ) {}

  *first(...markers: string[]): Generator<JsonObject> {
    for (const line of linesFromStart(this.path, this.opening)) if (isMarked(line, markers)) yield* recordsOn(line);
  }

  last(...markers: string[]): Generator<JsonObject> {
    return this.#backwards(TAIL_BYTES, FEW_LINES, markers);
  }

  nearEnd(...markers: string[]): Generator<JsonObject> {
    return this.#backwards(NEAR_END_BYTES, 0, markers);
  }

  *#backwards(reach: number, fewest: number, markers: readonly string[]): Generator<JsonObject> {
    if (isCompressed(this.path)) return;
    for (const line of linesFromEnd((start, end) => this.#piecesFrom(start)(end), this.size, reach, fewest))
      if (isMarked(line, markers)) yield* this.#recordsInTail(line).toReversed();
  }
}

function isMarked(line: Buffer, markers: readonly string[]): boolean {
  return markers.length === 0 || markers.some((marker) => line.includes(marker));
}

function recordsOn(line: Buffer): readonly JsonObject[] {
  return readLine(line, () => false).records;
}

/** Each line that starts within the head, however long it is. */
function* linesFromStart(path: string, opening: Buffer): Generator<Buffer> {
  const splitter = new LineSplitter(0);
  for (const chunk of readChunks(path, opening)) {
    for (const { bytes, start } of splitter.push(chunk.bytes)) {
      let end = start;
      for (const line of bytes ? splitLines(bytes) : []) {
        yield line;
        end += line.length + 1;
        if (end > HEAD_BYTES) return;
      }
    }
  }
  const last = splitter.rest().bytes;
  if (last) yield last;
}

/** The whole lines within `reach` of the end, last first. Past that it goes on only until it has a few. */
function* linesFromEnd(
  piecesOf: (start: number, end: number) => readonly Buffer[],
  size: number,
  reach: number,
  fewest: number,
): Generator<Buffer> {
  let count = 0;
  for (let end = size, step = FIRST_READ_BYTES; end > 0; step *= 2) {
    const limit = Math.max(0, size - (count < fewest ? LONGEST_TAIL_BYTES : reach));
    const start = Math.max(limit, end - (count < fewest ? step : Math.max(step, NEAR_END_BYTES)));
    if (start >= end) return;
    const lines = [...piecesOf(start, end)];
    // The first piece is only the end of a line, which the next step reads again.
    end = start === 0 ? 0 : start + (lines.shift()?.length ?? 0);
    count += lines.length;
    yield* lines.reverse();
    if (start === limit && (count >= fewest || limit === Math.max(0, size - LONGEST_TAIL_BYTES))) return;
  }
}
