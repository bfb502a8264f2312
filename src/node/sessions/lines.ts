/** A longer line is skipped and counted as damage. A prompt with the largest images allowed is a quarter of this. */
export const LINE_LIMIT_BYTES = 128 * 2 ** 20;

const LINE_FEED = 0x0a;

export interface Line {
  /** Without the line feed. Undefined when over the limit. */
  readonly bytes: Buffer | undefined;
  readonly start: number;
  /** Where the next line starts. */
  readonly end: number;
}

/** Cuts a stream of bytes at each line feed, holding no more than one line. Lines share memory with their chunks. */
export class LineSplitter {
  /** The start of the line that is not complete yet. */
  #held: Buffer[] = [];
  #start: number;
  #position: number;

  constructor(
    start: number,
    private readonly limit: number = LINE_LIMIT_BYTES,
  ) {
    this.#start = this.#position = start;
  }

  /** The lines that a chunk completes. */
  push(chunk: Buffer): Line[] {
    const lines: Line[] = [];
    let from = 0;
    for (let feed = chunk.indexOf(LINE_FEED); feed >= 0; feed = chunk.indexOf(LINE_FEED, from)) {
      const end = this.#position + feed + 1;
      lines.push({ bytes: this.#complete(chunk.subarray(from, feed), end - 1), start: this.#start, end });
      this.#start = end;
      from = feed + 1;
    }
    this.#position += chunk.length;
    if (this.#position - this.#start > this.limit) this.#held = [];
    else if (from < chunk.length) this.#held.push(chunk.subarray(from));
    return lines;
  }

  /** What follows the last line feed: nothing, or a line that may still be growing. It ends the stream. */
  rest(): Line {
    return { bytes: this.#complete(Buffer.alloc(0), this.#position), start: this.#start, end: this.#position };
  }

  #complete(last: Buffer, end: number): Buffer | undefined {
    const held = this.#held;
    if (held.length > 0) this.#held = [];
    if (end - this.#start > this.limit) return undefined;
    return held.length === 0 ? last : Buffer.concat([...held, last]);
  }
}

/** The pieces between the line feeds of bytes that are at hand whole. */
export function splitLines(bytes: Buffer): Buffer[] {
  const splitter = new LineSplitter(0, Infinity);
  return [...splitter.push(bytes), splitter.rest()].flatMap((line) => line.bytes ?? []);
}
