import { type JsonObject, parseObject } from "../../../platform/fields";
import { lineEndIn } from "../lines";
import { type Mould, Moulds } from "./mould";
import { LINE, takeApart } from "./skeleton";

export interface ParsedLine {
  /** Undefined when the line is not one object. It and the objects in it are good until the next line is asked for. */
  readonly record: JsonObject | undefined;
  /** Where its line feed is, or the end of the bytes. */
  readonly end: number;
}

/** Be done with the lines of one text before another is parsed. */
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
