import type { JsonObject } from "../../core/agents/fields";
import type { Transcript } from "../../core/agents/reader";
import { isCompressed, readChunks, readRange } from "./chunks";
import { readDocument } from "./document";
import { parseLazily } from "./json-line";
import { LineSplitter } from "./lines";
import { readLine } from "./salvage";

const FIRST_READ_BYTES = 16 * 1024;
const HEAD_BYTES = 4 * 2 ** 20;
const TAIL_BYTES = 256 * 1024;
/** The tail reaches this far back when nothing has been found, which takes it past an image or two. */
const LONGEST_TAIL_BYTES = 4 * 2 ** 20;
/** A tail of fewer lines than this is made of bulky ones. */
const FEW_LINES = 12;

/** A look at the two ends of a file of a known size. Reading it throws what the disk throws. */
export function openTranscript(path: string, size: number): Transcript {
  const document = readDocument(path, size, parseLazily);
  if (document) return { path, first: () => [document], last: () => [document] };
  const tail = replayable(isCompressed(path) ? [].values() : linesFromEnd(path, size));
  return {
    path,
    *first(...markers) {
      for (const line of linesFromStart(path)) yield* recordsOn(line, markers);
    },
    *last(...markers) {
      for (const line of tail()) yield* recordsOn(line, markers).toReversed();
    },
  };
}

function recordsOn(line: string, markers: readonly string[]): readonly JsonObject[] {
  if (markers.length > 0 && !markers.some((marker) => line.includes(marker))) return [];
  return readLine(line, parseLazily, () => false).records;
}

/** Each line that starts within the head, however long it is. */
function* linesFromStart(path: string): Generator<string> {
  const splitter = new LineSplitter(0);
  for (const chunk of readChunks(path, 0, FIRST_READ_BYTES)) {
    for (const line of splitter.push(chunk.bytes)) {
      if (line.bytes === undefined) continue;
      yield line.bytes;
      if (line.end > HEAD_BYTES) return;
    }
  }
  yield splitter.rest().bytes ?? "";
}

function* linesFromEnd(path: string, size: number): Generator<string> {
  let held = "";
  let count = 0;
  for (let end = size, step = FIRST_READ_BYTES; end > 0; step *= 2) {
    if (size - end >= (count < FEW_LINES ? LONGEST_TAIL_BYTES : TAIL_BYTES - FIRST_READ_BYTES)) return;
    const start = Math.max(0, end - step);
    const lines = (readRange(path, start, end) + held).split("\n");
    held = lines.shift() ?? "";
    count += lines.length;
    yield* lines.reverse();
    end = start;
  }
  yield held;
}

/** Lets several loops go over one sequence, which is produced once and only as far as the longest loop goes. */
function replayable(source: Iterator<string>): () => Generator<string> {
  const seen: string[] = [];
  return function* () {
    for (let index = 0; ; index++) {
      if (index === seen.length) {
        const next = source.next();
        if (next.done) return;
        seen.push(next.value);
      }
      yield seen[index] ?? "";
    }
  };
}
