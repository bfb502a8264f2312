import { type JsonObject, parseObject } from "../../platform/fields";

export interface LineContent {
  readonly records: readonly JsonObject[];
  readonly damaged: boolean;
}

/** Tells a record from an object within one, where its place in a cut line leaves that open. */
type RecordTest = (candidate: JsonObject) => boolean;

/** The record on a line or, when it was cut, glued to others or padded with NUL, the whole records that it holds. */
export function readLine(line: Buffer, isRecord: RecordTest): LineContent {
  const text = line.toString().replace(/^\ufeff/, "");
  const record = parseObject(text);
  if (record) return { records: [record], damaged: false };
  const pieces = text.match(/[^\0]+/g) ?? [];
  return { records: pieces.flatMap((piece) => salvage(piece, isRecord)), damaged: text.trim() !== "" };
}

/** Takes whole records off the front, then off the back, until the cut is reached from both sides. */
function salvage(piece: string, isRecord: RecordTest): JsonObject[] {
  const front: JsonObject[] = [];
  let rest = piece.trim();
  for (;;) {
    const end = objectEnd(rest);
    const record = end > 0 ? parseObject(rest.slice(0, end)) : undefined;
    if (!record) break;
    front.push(record);
    rest = rest.slice(end).trimStart();
  }
  const back: JsonObject[] = [];
  for (;;) {
    const start = objectStart(rest);
    const record = start >= 0 ? parseObject(rest.slice(start)) : undefined;
    if (!record) break;
    rest = rest.slice(0, start).trimEnd();
    if (/[:,[]/.test(rest.slice(-1)) && !isRecord(record)) break;
    back.push(record);
  }
  return front.concat(back.reverse());
}

/** Where the object that starts a text ends, or -1. */
function objectEnd(text: string): number {
  if (!text.startsWith("{")) return -1;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '"') at = closingQuote(text, at);
    else if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return at + 1;
    if (at < 0) break;
  }
  return -1;
}

/** Where the object that ends a text starts, or -1. */
function objectStart(text: string): number {
  if (!text.endsWith("}")) return -1;
  let depth = 0;
  let inString = false;
  for (let at = text.length - 1; at >= 0; at--) {
    if (text[at] === '"' && !isEscaped(text, at)) inString = !inString;
    else if (inString) continue;
    else if (text[at] === "}") depth++;
    else if (text[at] === "{" && --depth === 0) return at;
  }
  return -1;
}

/** The index of the quote that ends the string opened at `open`, or -1. */
function closingQuote(text: string, open: number): number {
  let quote = text.indexOf('"', open + 1);
  while (quote > 0 && isEscaped(text, quote)) quote = text.indexOf('"', quote + 1);
  return quote;
}

/** Whether the quote at an index is part of a string's text. */
function isEscaped(text: string, quote: number): boolean {
  let before = quote - 1;
  while (text[before] === "\\") before--;
  return (quote - before) % 2 === 0;
}
