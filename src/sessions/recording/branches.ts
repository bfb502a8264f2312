import type { Recorder } from "./recorder";

/** For a transcript whose records form a tree: which of them lie on the branch that it ends on. */
export class Branches {
  readonly #parents: Map<string, string | null>;
  #last: string | null;

  constructor(saved: readonly (readonly [string, string | null])[] = []) {
    this.#parents = new Map(saved);
    this.#last = saved.at(-1)?.[0] ?? null;
  }

  /** A record with no `parent`, or one that was lost, follows the last. Null starts from the root. */
  add(id: string, parent?: unknown): void {
    const isKnown = parent === null || (typeof parent === "string" && this.#parents.has(parent));
    if (this.#parents.has(id)) return;
    this.#parents.set(id, isKnown ? parent : this.#last);
    this.#last = id;
  }

  get size(): number {
    return this.#parents.size;
  }

  save(): [string, string | null][] {
    return [...this.#parents];
  }

  /** Retracts each entry whose `turn` is a record on another branch. */
  retractOthers(recorder: Recorder): void {
    const live = new Set<string | undefined>([undefined]);
    for (let id = this.#last; id !== null; id = this.#parents.get(id) ?? null) live.add(id);
    recorder.retract(({ turn }) => !live.has(turn));
  }
}
