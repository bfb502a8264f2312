import { type JsonObject, parseObject } from "../../core/agents/fields";
import { FIRST_VALUE, type LineParts, LONG_VALUE, SHORT_VALUE } from "./skeleton";

const MARK = new RegExp(`[${SHORT_VALUE}${LONG_VALUE}]`, "g");
/** A longer skeleton is unlikely to come again, and a mould takes longer to make than a line to parse. */
const LONGEST_SKELETON = 8192;
const MOST_KEPT = 500;

type Holder = Record<string, unknown>;

interface Slot {
  readonly holder: Holder;
  readonly key: string;
  /** Which of a line's parts goes here. */
  readonly index: number;
}

/** The moulds of the skeletons that came lately. */
export class Moulds {
  readonly #kept = new Map<string, Mould>();

  /** Undefined when the skeleton is not that of a JSON object, or is not worth a mould. */
  for(skeleton: string): Mould | undefined {
    if (skeleton.length > LONGEST_SKELETON) return undefined;
    const known = this.#kept.get(skeleton);
    if (known) return known;
    const marks: string[] = [];
    // Between spaces, a number is valid JSON in just the places where any value is.
    const numbered = skeleton.replace(MARK, (mark) => ` ${marks.push(mark) - 1} `);
    const record = parseObject(Buffer.from(numbered, "latin1").toString());
    if (!record) return undefined;
    if (this.#kept.size >= MOST_KEPT) this.#kept.clear();
    const mould = new Mould(record, marks);
    this.#kept.set(skeleton, mould);
    return mould;
  }
}

/** The one record that serves all the lines with a skeleton. */
class Mould {
  readonly #slots: Slot[] = [];
  #parts: unknown[] = [];
  #text: Buffer = Buffer.alloc(0);

  /** In place of each value, the record has the index of its mark. */
  constructor(
    private readonly record: JsonObject,
    marks: readonly string[],
  ) {
    const holders: Holder[] = [record];
    for (const holder of holders) {
      for (const [key, value] of Object.entries(holder)) {
        if (typeof value === "object" && value !== null) holders.push(value as Holder);
        if (typeof value !== "number") continue;
        const index = FIRST_VALUE + value;
        if (marks[value] === SHORT_VALUE) this.#slots.push({ holder, key, index });
        else Object.defineProperty(holder, key, { get: () => this.#longString(index) });
      }
    }
  }

  /** The record of a line of the text, until the next is poured. Its lines must come in order, with none left out. */
  pour(parts: LineParts, text: Buffer): JsonObject {
    this.#parts = parts;
    this.#text = text;
    for (const { holder, key, index } of this.#slots) {
      const value = parts[index];
      if (value !== null) holder[key] = value;
    }
    return this.record;
  }

  #longString(index: number): unknown {
    const place = this.#parts[index] as string | [start: number, end: number];
    return typeof place === "string" ? place : (this.#parts[index] = JSON.parse(this.#text.toString("utf8", ...place)));
  }
}
