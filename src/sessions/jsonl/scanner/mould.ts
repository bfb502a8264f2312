import { type JsonObject, parseObject } from "../../../platform/fields";
import { CHANGE, LINE, LONG_VALUE, SHORT_VALUE, type TextParts } from "./skeleton";

const MARK = new RegExp(`[${SHORT_VALUE}${LONG_VALUE}]`, "g");
/** A longer skeleton is unlikely to come again, and a mould takes longer to make than a line to parse. */
const LONGEST_SKELETON = 8192;
const MOST_KEPT = 500;

type Holder = Record<string, unknown>;

/** Where a line's value goes. */
interface Slot {
  readonly holder: Holder;
  readonly key: string;
  readonly long: LongString | undefined;
}

interface LongString {
  from: number;
  to: number;
  decoded: string | undefined;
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
export class Mould {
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
          this.#slots[value] = {
            holder,
            key,
            long: marks[value] === LONG_VALUE ? this.#defer(holder, key) : undefined,
          };
      }
    }
  }

  /** The record of a line of the text, until the next is poured. Its lines must come in order, with none left out. */
  pour({ report, values }: TextParts, line: number, text: Buffer): JsonObject {
    this.#text = text;
    const next = line + (report[line + LINE.next] ?? 0);
    for (let change = line + LINE.firstChange; change < next; change += CHANGE.length) {
      const slot = this.#slots[report[change + CHANGE.mark] ?? 0];
      const from = report[change + CHANGE.from] ?? 0;
      if (slot?.long) {
        slot.long.from = from;
        slot.long.to = report[change + CHANGE.to] ?? 0;
        slot.long.decoded = undefined;
      } else if (slot) slot.holder[slot.key] = values[from];
    }
    return this.record;
  }

  /** Has a field decode its long string when it is first read. */
  #defer(holder: Holder, key: string): LongString {
    const long: LongString = { from: 0, to: 0, decoded: undefined };
    Object.defineProperty(holder, key, {
      get: (): string => (long.decoded ??= JSON.parse(this.#text.toString("utf8", long.from, long.to)) as string),
    });
    return long;
  }
}
