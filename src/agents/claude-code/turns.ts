import { RowTurns, type SavedRows } from "./row-turns";

/** The turn of the rows before the first prompt. */
const NO_TURN = -1;

export interface SavedTurns {
  /** For each turn, the turn that its prompt followed. */
  readonly parents: readonly number[];
  readonly rows?: SavedRows;
  readonly chained: boolean;
  readonly startsAtRoot: boolean;
}

/**
 * The tree of a transcript's prompts. A rewind leaves the old rows in place and hangs the next prompt on an earlier
 * row. Only prompts branch here: the rows of parallel tool calls branch too, and all of those are live.
 */
export class Turns {
  readonly #parents: number[];
  readonly #turnOfRow: RowTurns;
  /** Whether the last row named a parent that is there. */
  #chained: boolean;
  /** Whether the first prompt had no parent, so that another without one replaces it. */
  #startsAtRoot: boolean;
  // Nearly every row follows the one before.
  #lastRow = "";
  #lastTurn = NO_TURN;

  constructor(saved: SavedTurns = { parents: [], chained: false, startsAtRoot: false }) {
    this.#parents = [...saved.parents];
    this.#chained = saved.chained;
    this.#startsAtRoot = saved.startsAtRoot;
    this.#turnOfRow = new RowTurns(saved.rows);
  }

  has(uuid: string): boolean {
    return this.#turnOfRow.get(uuid) !== undefined;
  }

  /** Places a row and returns its turn. A parent that is null, unnamed or was never written means the latest turn. */
  add(uuid: string, parent: string | null | undefined, isPrompt: boolean): number {
    const latest = this.#parents.length - 1;
    const named = parent ? this.#turnOf(parent) : undefined;
    let turn = named ?? latest;
    if (isPrompt) {
      if (latest === NO_TURN) this.#startsAtRoot = parent === null;
      const restarts = parent === null && this.#startsAtRoot && this.#chained;
      turn = this.#parents.push(restarts ? NO_TURN : turn) - 1;
    }
    this.#chained = named !== undefined;
    this.#turnOfRow.set(uuid, turn);
    this.#lastRow = uuid;
    this.#lastTurn = turn;
    return turn;
  }

  /**
   * The turns that a later prompt replaced, and those under them. A branch that went on after its rival began was
   * not rewound: the session was open in two terminals.
   */
  rewound(): Set<number> {
    const lastChild = new Map(this.#parents.map((parent, turn) => [parent, turn]));
    const newestBelow = this.#parents.map((_, turn) => turn);
    for (let turn = newestBelow.length - 1; turn >= 0; turn--) {
      const parent = this.#parents[turn] ?? NO_TURN;
      if (parent !== NO_TURN) newestBelow[parent] = Math.max(newestBelow[parent] ?? 0, newestBelow[turn] ?? 0);
    }
    const rewound = new Set<number>();
    for (const [turn, parent] of this.#parents.entries()) {
      if (rewound.has(parent) || (lastChild.get(parent) ?? 0) > (newestBelow[turn] ?? 0)) rewound.add(turn);
    }
    return rewound;
  }

  save(): SavedTurns {
    const rows = this.#turnOfRow.save();
    return { parents: [...this.#parents], rows, chained: this.#chained, startsAtRoot: this.#startsAtRoot };
  }

  #turnOf(uuid: string): number | undefined {
    return uuid === this.#lastRow ? this.#lastTurn : this.#turnOfRow.get(uuid);
  }
}
