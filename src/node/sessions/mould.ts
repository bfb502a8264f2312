import { type JsonObject, parseObject } from "../../core/agents/fields";
import { FIRST_CHANGE, type LineParts, LONG_VALUE, SHORT_VALUE } from "./skeleton";

const MARK = new RegExp(`[${SHORT_VALUE}${LONG_VALUE}]`, "g");
/** A longer skeleton is unlikely to come again, and a mould takes longer to make than a line to parse. */
const LONGEST_SKELETON = 8192;
const MOST_KEPT = 500;

type Holder = Record<string, unknown>;

/** Where a line's value goes. */
interface Slot {
  readonly holder: Holder;
  readonly key: string;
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
  /** By the index of their marks. A value whose key comes again has none. */
  readonly #slots: (Slot | undefined)[];
  #text: Buffer = Buffer.alloc(0);

  /** In place of each value, the record has the index of its mark. */
  constructor(
    private readonly record: JsonObject,
    marks: readonly string[],
  ) {
    this.#slots = marks.map(() => undefined);
    const holders: Holder[] = [record];
    for (const holder of holders) {
      for (const [key, value] of Object.entries(holder)) {
        if (typeof value === "object" && value !== null) holders.push(value as Holder);
        if (typeof value === "number")
          this.#slots[value] = marks[value] === SHORT_VALUE ? { holder, key } : this.#deferred(holder, key);
      }
    }
  }

  /** The record of a line of the text, until the next is poured. Its lines must come in order, with none left out. */
  pour(parts: LineParts, text: Buffer): JsonObject {
    this.#text = text;
    for (let at = FIRST_CHANGE; at < parts.length; at += 2) {
      const slot = this.#slots[parts[at] as number];
      if (slot) slot.holder[slot.key] = parts[at + 1];
    }
    return this.record;
  }

  /** Has a field decode its long string when it is first read. */
  #deferred(holder: Holder, key: string): Slot {
    const long: { value: string | readonly [start: number, end: number] } = { value: "" };
    Object.defineProperty(holder, key, {
      get: (): string => {
        if (typeof long.value !== "string")
          long.value = JSON.parse(this.#text.toString("utf8", ...long.value)) as string;
        return long.value;
      },
    });
    return { holder: long, key: "value" };
  }
}
