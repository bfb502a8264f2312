import { type JsonObject, parseObject } from "../platform/fields";
import { isDocument, readRange } from "./jsonl/chunks";
import { LINE_LIMIT_BYTES } from "./jsonl/lines";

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
