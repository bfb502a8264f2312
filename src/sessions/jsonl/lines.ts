/** A longer line is skipped and counted as damage. A prompt with the largest images allowed is a quarter of this. */
export const LINE_LIMIT_BYTES = 128 * 2 ** 20;

export const LINE_FEED = 0x0a;

/** One line, or several in a row. */
export interface Lines {
  /** Without the last line feed. Undefined for a line over the limit. */
  readonly bytes: Buffer | undefined;
  readonly start: number;
  /** Where the next line starts. */
  readonly end: number;
}

/** Cuts a stream of bytes between lines, holding no more than one line. No chunk may be longer than the limit. */
export class LineSplitter {
  /** A copy of the start of the line that is not complete yet. */
  #held: Buffer[] = [];
  #start: number;
  #position: number;

  constructor(
    start: number,
    private readonly limit: number = LINE_LIMIT_BYTES,
  ) {
    this.#start = this.#position = start;
  }

  /** The line that was begun, if the chunk completes it, then all its whole lines as one, in the chunk's own memory. */
  push(chunk: Buffer): Lines[] {
    const completed: Lines[] = [];
    let from = 0;
    const last = chunk.lastIndexOf(LINE_FEED);
    const first = this.#position > this.#start ? chunk.indexOf(LINE_FEED) : last;
    for (const feed of last < 0 ? [] : new Set([first, last])) {
      const end = this.#position + feed + 1;
      completed.push({ bytes: this.#complete(chunk.subarray(from, feed), end - 1), start: this.#start, end });
      this.#start = end;
      from = feed + 1;
    }
    this.#position += chunk.length;
    if (this.#position - this.#start > this.limit) this.#held = [];
    else if (from < chunk.length) this.#held.push(Buffer.from(chunk.subarray(from)));
    return completed;
  }

  /** What follows the last line feed: nothing, or a line that may still be growing. It ends the stream. */
  rest(): Lines {
    return { bytes: this.#complete(Buffer.alloc(0), this.#position), start: this.#start, end: this.#position };
  }

  #complete(last: Buffer, end: number): Buffer | undefined {
    const held = this.#held;
    this.#held = [];
    if (end - this.#start > this.limit) return undefined;
    return held.length === 0 ? last : Buffer.concat([...held, last]);
  }
}

/** Where the line that starts at an offset has its line feed, or the end of the bytes. */
export function lineEndIn(bytes: Buffer, start: number): number {
  const feed = bytes.indexOf(LINE_FEED, start);
  return feed < 0 ? bytes.length : feed;
}

/** The pieces between the line feeds of bytes that are at hand whole. */
export function splitLines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  for (let start = 0; start <= bytes.length;) {
    const end = lineEndIn(bytes, start);
    lines.push(bytes.subarray(start, end));
    start = end + 1;
  }
  return lines;
}
