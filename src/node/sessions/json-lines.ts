import { type JsonObject, parseObject } from "../../core/agents/fields";
import { lineEndIn } from "./lines";
import { Moulds } from "./mould";
import { takeApart } from "./skeleton";

export interface ParsedLine {
  /** Undefined when the line is not one object. It and the objects in it are good until the next line is asked for. */
  readonly record: JsonObject | undefined;
  /** Where its line feed is, or the end of the bytes. */
  readonly end: number;
}

export type LinesParser = (bytes: Buffer) => Iterable<ParsedLine>;

/** The plain way: decode everything, parse everything. */
export function* parseWhole(bytes: Buffer, from: number = 0): Generator<ParsedLine> {
  for (let start = from; start < bytes.length;) {
    const end = lineEndIn(bytes, start);
    yield { record: parseObject(bytes.toString("utf8", start, end)), end };
    start = end + 1;
  }
}

/**
 * As `parseWhole`, but lines of one shape share a record, of which only what changed is parsed. A long string is only
 * checked, and decoded when someone reads it: most of a transcript is tool output that nobody does. It knows no keys and
 * no layout, and gives a full parse to each line that it is unsure of.
 */
export function createFastParser(): LinesParser {
  const moulds = new Moulds();
  return function* (bytes) {
    const { lines, skeletons } = takeApart(bytes);
    const mouldAt = new Map(Array.from(skeletons, ([place, skeleton]) => [place, moulds.for(skeleton)]));
    let start = 0;
    for (const parts of lines) {
      const end = parts[0];
      const record = mouldAt.get(parts[1])?.pour(parts, bytes) ?? parseObject(bytes.toString("utf8", start, end));
      yield { record, end };
      start = end + 1;
    }
    yield* parseWhole(bytes, start);
  };
}
