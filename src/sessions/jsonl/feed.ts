import { statSync } from "node:fs";
import type { JsonObject } from "../../platform/fields";
import type { Pace } from "../../platform/work";
import { onlyGrows } from "./checkpoint";
import { streamChunks } from "./chunks";
import { type Lines, LineSplitter } from "./lines";
import type { AgentReader } from "./reader";
import { readLine } from "./salvage";
import { type LinesParser, readingRoom } from "./scanner";
import { readDocument } from "./transcript";

export interface Feed {
  readonly reader: AgentReader;
  readonly parse: LinesParser;
  readonly pace: Pace;
  /** The share of the whole work that is done at a position in this file. */
  readonly progress: (position: number) => number;
  /** Gets a record and the place of its line. Returns false to stop before it. */
  readonly take: (record: JsonObject, start: number, end: number) => boolean;
}

export interface Fed {
  /** Where the first line that was not taken starts. */
  readonly end: number;
  readonly damagedLines: number;
  readonly stopped: boolean;
  /** A last line with no line feed, which is left to the caller because it may still be growing. */
  readonly unfinished?: Lines;
}

/** Hands over the records of a file, from the line that starts at `from`. */
export async function feedFile(path: string, from: number, feed: Feed): Promise<Fed> {
  const { size } = statSync(path);
  const document = from === 0 ? readDocument(path, size) : undefined;
  if (document) return { end: size, damagedLines: 0, stopped: !feed.take(document, 0, 0) };

  const splitter = new LineSplitter(from);
  let damagedLines = 0;
  for (const chunk of streamChunks(path, from, readingRoom)) {
    for (const lines of splitter.push(chunk.bytes)) {
      const fed = feedLines(lines, feed);
      damagedLines += fed.damagedLines;
      if (fed.stopped) return { ...fed, damagedLines };
    }
    if (feed.pace.due) await feed.pace.pause(feed.progress(chunk.position));
  }
  const rest = splitter.rest();
  if (rest.end === rest.start) return { end: rest.end, damagedLines, stopped: false };
  if (onlyGrows(path)) return { end: rest.start, damagedLines, stopped: false, unfinished: rest };
  return { end: rest.end, damagedLines: damagedLines + feedLines(rest, feed).damagedLines, stopped: false };
}

export function feedLines({ bytes, start, end }: Lines, { reader, parse, take }: Feed): Fed {
  if (bytes === undefined) return { end, damagedLines: 1, stopped: false };
  let damagedLines = 0;
  let at = 0;
  const isRecord = (candidate: JsonObject): boolean => reader.recognises(candidate);
  for (const line of parse(bytes)) {
    const [from, to] = [start + at, Math.min(end, start + line.end + 1)];
    const salvaged = line.record ? undefined : readLine(bytes.subarray(at, line.end), isRecord);
    const goesOn = line.record
      ? take(line.record, from, to)
      : salvaged?.records.every((record) => take(record, from, to));
    if (!goesOn) return { end: from, damagedLines, stopped: true };
    if (salvaged?.damaged) damagedLines++;
    at = line.end + 1;
  }
  return { end, damagedLines, stopped: false };
}
