import type { Handoff, ParseOptions } from "./handoff";
import { parseHandoff } from "./parse";

/** A parse takes several times the memory of its text. */
const KEPT_CHARACTERS = 4 * 2 ** 20;

interface Parse {
  readonly text: string;
  readonly options: string;
  readonly handoff: Handoff;
}

/** Spares parsing a file again while its text is the same. The file that was asked for longest ago is forgotten first. */
export class RecentParses {
  readonly #byPath = new Map<string, Parse>();
  #characters = 0;

  parse(path: string, text: string, parseOptions: ParseOptions): Handoff {
    const options = JSON.stringify(parseOptions);
    const known = this.#byPath.get(path);
    const handoff =
      known?.text === text && known.options === options ? known.handoff : parseHandoff(text, parseOptions);
    this.#forget(path);
    this.#byPath.set(path, { text, options, handoff });
    this.#characters += text.length;
    for (const oldest of this.#byPath.keys()) {
      if (this.#characters <= KEPT_CHARACTERS) break;
      this.#forget(oldest);
    }
    return handoff;
  }

  #forget(path: string): void {
    this.#characters -= this.#byPath.get(path)?.text.length ?? 0;
    this.#byPath.delete(path);
  }
}
