import type { JsonObject } from "../../core/agents/fields";
import { isDocument, readRange } from "./chunks";
import type { LineParser } from "./json-line";
import { LINE_LIMIT_BYTES } from "./lines";

/** The one record of a `.json` file. Undefined for any other file, which is then read line by line. */
export function readDocument(path: string, size: number, parse: LineParser): JsonObject | undefined {
  if (!isDocument(path) || size > LINE_LIMIT_BYTES) return undefined;
  return parse(readRange(path, 0, size).replace(/^\xef\xbb\xbf/, ""));
}
