/** A longer line is skipped and counted as damage. A prompt with the largest images allowed is a quarter of this. */
export const LINE_LIMIT_BYTES = 128 * 2 ** 20;

export interface Line {
  /** One character for each byte, without the line feed. Undefined when over the limit. */
  readonly bytes: string | undefined;
  readonly start: number;
  /** Where the next line starts. */
  readonly end: number;
}

/** Cuts a stream of bytes at each line feed, holding no more than one line. */
export class LineSplitter {
  #held: string | undefined = "";
  #start: number;
  #position: number;

  constructor(
    start: number,
    private readonly limit: number = LINE_LIMIT_BYTES,
  ) {
    this.#start = this.#position = start;
  }

  /** The lines that a chunk completes. */
  push(chunk: string): Line[] {
    const lines: Line[] = [];
    let from = 0;
    for (let feed = chunk.indexOf("\n"); feed >= 0; feed = chunk.indexOf("\n", from)) {
      this.#hold(chunk.slice(from, feed));
      from = feed + 1;
      lines.push({ bytes: this.#held, start: this.#start, end: this.#position + from });
      this.#held = "";
      this.#start = this.#position + from;
    }
    this.#hold(chunk.slice(from));
    this.#position += chunk.length;
    return lines;
  }

  /** What follows the last line feed: nothing, or a line that may still be growing. */
  rest(): Line {
    return { bytes: this.#held, start: this.#start, end: this.#position };
  }

  #hold(part: string): void {
    if (this.#held === undefined) return;
    this.#held = this.#held.length + part.length > this.limit ? undefined : this.#held + part;
  }
}
