import { type JsonObject, parseObject } from "../../core/agents/fields";
import { isStandIn, skeletonOf, textOf } from "./skeleton";

/** Shorter lines are quicker to parse whole. */
const LONG_LINE_BYTES = 700;
const DEEPEST = 64;

type Holder = Record<string, unknown>;

/** The record keeps the line, whose bytes must not change. */
export type LineParser = (line: Buffer) => JsonObject | undefined;

/** The plain way: decode everything, parse everything. */
export const parseWhole: LineParser = (line) => parseObject(line.toString());

/**
 * As `parseWhole`, but a long string is only checked, and decoded when someone reads it. Most of a transcript is tool
 * output that nobody does. It knows no keys and no layout, and leaves any line that it is unsure of to `parseWhole`.
 */
export const parseLazily: LineParser = (line) => {
  const skeleton = line.length < LONG_LINE_BYTES ? undefined : skeletonOf(line);
  if (!skeleton) return parseWhole(line);
  const record = parseObject(skeleton.json);
  if (!record || skeleton.standIns === 0) return record;
  return new LongStrings(line, skeleton.standIns).deferIn(record) ?? parseWhole(line);
};

export function withoutByteOrderMark(line: Buffer): Buffer {
  return line[0] === 0xef && line[1] === 0xbb && line[2] === 0xbf ? line.subarray(3) : line;
}

/**
 * Puts a proxy in place of each object that holds a stand-in; getters would keep every line alive until a full garbage
 * collection.
 */
class LongStrings implements ProxyHandler<Holder> {
  constructor(
    private readonly line: Buffer,
    private unmet: number,
  ) {}

  /** Undefined when a stand-in is not a value: it was a key, or its key was repeated. */
  deferIn(record: JsonObject): JsonObject | undefined {
    const deferred = this.#visit(record, 0);
    return this.unmet === 0 ? deferred : undefined;
  }

  get(holder: Holder, key: string): unknown {
    const value = holder[key];
    return isStandIn(value) ? (holder[key] = textOf(value, this.line)) : value;
  }

  #visit(holder: Holder, depth: number): Holder {
    let holdsOne = false;
    for (const key in holder) {
      const value = holder[key];
      if (isStandIn(value)) {
        holdsOne = true;
        this.unmet--;
      } else if (typeof value === "object" && value !== null && depth < DEEPEST) {
        const visited = this.#visit(value as Holder, depth + 1);
        if (visited !== value) holder[key] = visited;
      }
      if (this.unmet === 0) break;
    }
    return holdsOne ? new Proxy(holder, this) : holder;
  }
}
