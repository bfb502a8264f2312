import type { JsonObject } from "../../core/agents/fields";
import { isDocument, readRange } from "./chunks";
import { type LineParser, withoutByteOrderMark } from "./json-line";
import { LINE_LIMIT_BYTES } from "./lines";

const INDENTED_OBJECT = /^\ufeff?\{\r?\n/;

/** The one record of a `.json` file, or of a renamed one. Undefined for any other, which is then read line by line. */
export function readDocument(path: string, size: number, parse: LineParser): JsonObject | undefined {
  if (size > LINE_LIMIT_BYTES || !(isDocument(path) || INDENTED_OBJECT.test(readRange(path, 0, 8).toString())))
    return undefined;
  return parse(withoutByteOrderMark(readRange(path, 0, size)));
}
