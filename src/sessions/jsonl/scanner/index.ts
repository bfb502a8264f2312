import { type JsonObject, parseObject } from "../../../platform/fields";
import { lineEndIn } from "../lines";
import { type Mould, Moulds } from "./mould";
import { LINE, takeApart } from "./skeleton";

export { readingRoom } from "./skeleton";

export interface ParsedLine {
  /** Undefined when the line is not one object. From the fast parser, it is good only until the next line is asked for. */
  readonly record: JsonObject | undefined;
  /** Where its line feed is, or the end of the bytes. */
  readonly end: number;
}

/** Parsers share memory, so take all the lines of one call before making another. */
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
 * As `parseWhole`, but lines of one shape share a record, of which only what changed is parsed. A long string is
 * decoded only when it is read, which spares most of a transcript: its tool output. The scanner assumes no keys and no
 * layout, and a line that it is unsure of gets a full parse.
 */
export function createFastParser(): LinesParser {
  const moulds = new Moulds();
  return function* (bytes) {
    const parts = takeApart(bytes);
    const { report } = parts;
    const mouldAt = new Map<number | undefined, Mould | undefined>();
    let start = 0;
    for (let line = 0; line < report.length; line += report[line + LINE.next] ?? 0) {
      const place = report[line + LINE.skeletonStart];
      if (!mouldAt.has(place)) mouldAt.set(place, moulds.for(parts.skeletonOf(line)));
      const end = report[line + LINE.end] ?? 0;
      const record = mouldAt.get(place)?.pour(parts, line, bytes) ?? parseObject(bytes.toString("utf8", start, end));
      yield { record, end };
      start = end + 1;
    }
    yield* parseWhole(bytes, start);
  };
}
