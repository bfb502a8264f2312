// Lines are handled as byte strings, one character for each byte: making one is a copy, where decoding UTF-8 is work.
import { type JsonObject, parseObject } from "../../core/agents/fields";

/** Shorter lines are quicker to parse whole. */
const LONG_LINE = 1500;
const LONG_STRING = 400;
const DEEPEST = 64;
const BACKSLASH = 0x5c;
/** Stands for a long string in a line's skeleton. Random, so that no transcript holds it. */
const STAND_IN = `?${Math.random().toString(36).slice(2)}:`;

type Holder = Record<string, unknown>;

export type LineParser = (line: string) => JsonObject | undefined;

/** The plain way: decode everything, parse everything. */
export const parseWhole: LineParser = (line) => parseObject(decode(line));

/**
 * As `parseWhole`, but a long string is only measured, and decoded when someone reads it. Most of a transcript is tool
 * output that nobody does. It knows no keys and no layout, and leaves any line that it is unsure of to `parseWhole`.
 */
export const parseLazily: LineParser = (line) =>
  (line.length >= LONG_LINE && !line.includes("\0") ? parseSkeleton(line) : undefined) ?? parseWhole(line);

/** Whether the quote at an index is part of a string's text. */
export function isEscaped(line: string, quote: number): boolean {
  let before = quote - 1;
  while (line.charCodeAt(before) === BACKSLASH) before--;
  return (quote - before) % 2 === 0;
}

/** The index of the quote that ends the string opened at `open`, or -1. */
export function closingQuote(line: string, open: number): number {
  let quote = line.indexOf('"', open + 1);
  while (quote > 0 && isEscaped(line, quote)) quote = line.indexOf('"', quote + 1);
  return quote;
}

function decode(bytes: string): string {
  const isAscii = Buffer.byteLength(bytes) === bytes.length;
  return isAscii ? bytes : Buffer.from(bytes, "latin1").toString();
}

function parseSkeleton(line: string): JsonObject | undefined {
  const literals: string[] = [];
  let skeleton = "";
  let copied = 0;
  let latest = "";
  for (let open = line.indexOf('"'); open >= 0;) {
    const close = repeatsAt(line, open, latest) ? open + latest.length - 1 : closingQuote(line, open);
    if (close < 0) return undefined;
    if (close - open > LONG_STRING) {
      latest = line.slice(open, close + 1);
      skeleton += `${line.slice(copied, open)}"${STAND_IN}${literals.push(latest) - 1}"`;
      copied = close + 1;
    }
    open = line.indexOf('"', close + 1);
  }
  const record = parseWhole(skeleton + line.slice(copied));
  return record && deferLiterals(record, literals);
}

/** Agents store a tool's output twice in one record, and comparing is much quicker than searching. */
function repeatsAt(line: string, open: number, literal: string): boolean {
  const end = open + literal.length;
  return literal !== "" && line[end - 1] === '"' && line.slice(open, end) === literal;
}

/**
 * Puts a proxy in place of each object that holds a stand-in; getters would keep every chunk alive until a full garbage
 * collection. Undefined when a stand-in is not a value: it was a key, or its key was repeated.
 */
function deferLiterals(record: JsonObject, literals: readonly string[]): JsonObject | undefined {
  const handler: ProxyHandler<Holder> = {
    get(holder, key: string) {
      const value = holder[key];
      if (!isStandIn(value)) return value;
      return (holder[key] = parseLiteral(decode(literals[Number(value.slice(STAND_IN.length))] ?? "")));
    },
  };
  let left = literals.length;
  const visit = (holder: Holder, depth: number): Holder => {
    let holdsOne = false;
    for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
      const value = holder[key];
      if (isStandIn(value)) {
        holdsOne = true;
        left--;
      } else if (typeof value === "object" && value !== null && depth < DEEPEST) {
        const visited = visit(value as Holder, depth + 1);
        if (visited !== value) holder[key] = visited;
      }
      if (left === 0) break;
    }
    return holdsOne ? new Proxy(holder, handler) : holder;
  };
  const deferred = visit(record, 0);
  return left === 0 ? deferred : undefined;
}

function isStandIn(value: unknown): value is string {
  return typeof value === "string" && value.startsWith(STAND_IN);
}

function parseLiteral(literal: string): string {
  try {
    return JSON.parse(literal) as string;
  } catch {
    // Its record has been handed out by now, so a raw control character or a stray backslash is read as itself.
    const mended = literal.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])|[^ -[\]-\uffff]/g, (part) =>
      part.length > 1 ? part : JSON.stringify(part).slice(1, -1),
    );
    return JSON.parse(mended) as string;
  }
}
