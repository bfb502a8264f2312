import { statSync } from "node:fs";
import type { JsonObject } from "../../core/agents/fields";
import type { AgentReader } from "../../core/agents/reader";
import { streamChunks } from "./chunks";
import { readDocument } from "./document";
import { onlyGrows } from "./fingerprint";
import type { LineParser } from "./json-line";
import { type Line, LineSplitter } from "./lines";
import type { Pace } from "./pace";
import { readLine } from "./salvage";

export interface Feed {
  readonly reader: AgentReader;
  readonly parse: LineParser;
  readonly pace: Pace;
  /** The share of the whole work that is done at a position in this file. */
  readonly progress: (position: number) => number;
  /** Returns false to stop before this record. */
  readonly take: (record: JsonObject, line: Line) => boolean;
}

export interface Fed {
  /** Where the first line that was not taken starts. */
  readonly end: number;
  readonly damagedLines: number;
  readonly stopped: boolean;
  /** A last line with no line feed, which is left to the caller because it may still be growing. */
  readonly unfinished?: Line;
}

/** Hands over the records of a file, from the line that starts at `from`. */
export async function feedFile(path: string, from: number, feed: Feed): Promise<Fed> {
  const { size } = statSync(path);
  const document = from === 0 ? readDocument(path, size, feed.parse) : undefined;
  if (document)
    return { end: size, damagedLines: 0, stopped: !feed.take(document, { bytes: undefined, start: 0, end: 0 }) };

  const splitter = new LineSplitter(from);
  let damagedLines = 0;
  for await (const chunk of streamChunks(path, from)) {
    for (const line of splitter.push(chunk.bytes)) {
      const outcome = feedLine(line, feed);
      if (outcome === "stopped") return { end: line.start, damagedLines, stopped: true };
      if (outcome === "damaged") damagedLines++;
    }
    if (feed.pace.due) await feed.pace.pause(feed.progress(chunk.position));
  }
  const rest = splitter.rest();
  if (onlyGrows(path)) return { end: rest.start, damagedLines, stopped: false, unfinished: rest };
  return { end: rest.end, damagedLines: damagedLines + Number(feedLine(rest, feed) === "damaged"), stopped: false };
}

export function feedLine(line: Line, { reader, parse, take }: Feed): "taken" | "damaged" | "stopped" {
  if (line.bytes === undefined) return "damaged";
  if (line.bytes.length === 0) return "taken";
  const { records, damaged } = readLine(line.bytes, parse, (candidate) => reader.recognises(candidate));
  for (const record of records) if (!take(record, line)) return "stopped";
  return damaged ? "damaged" : "taken";
}
