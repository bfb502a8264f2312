/** The turn of the rows before the first prompt. */
const NO_TURN = -1;

export interface SavedTurns {
  /** For each turn, the turn that its prompt followed. */
  readonly parents: readonly number[];
  /** Pairs of a row's hashed uuid and its turn. */
  readonly rows: readonly number[];
  readonly chained: boolean;
  readonly startsAtRoot: boolean;
}

/**
 * The tree of a transcript's prompts. A rewind leaves the old rows in place and hangs the next prompt on an earlier
 * row. Only prompts branch here: the rows of parallel tool calls branch too, and all of those are live.
 */
export class Turns {
  readonly #parents: number[];
  readonly #turnOfRow = new Map<number, number>();
  /** Whether the last row named a parent that is there. */
  #chained: boolean;
  /** Whether the first prompt had no parent, so that another without one replaces it. */
  #startsAtRoot: boolean;
  // Nearly every row follows the one before, and is asked for just before it is added.
  #lastRow = "";
  #lastTurn = NO_TURN;
  #hashed = { uuid: "", hash: hashOf("") };

  constructor(saved: SavedTurns = { parents: [], rows: [], chained: false, startsAtRoot: false }) {
    this.#parents = [...saved.parents];
    this.#chained = saved.chained;
    this.#startsAtRoot = saved.startsAtRoot;
    for (let at = 0; at < saved.rows.length; at += 2) this.#turnOfRow.set(saved.rows[at] ?? 0, saved.rows[at + 1] ?? 0);
  }

  has(uuid: string): boolean {
    return this.#turnOfRow.has(this.#hash(uuid));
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
    this.#turnOfRow.set(this.#hash(uuid), turn);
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
    const rows: number[] = [];
    this.#turnOfRow.forEach((turn, row) => rows.push(row, turn));
    return { parents: [...this.#parents], rows, chained: this.#chained, startsAtRoot: this.#startsAtRoot };
  }

  #turnOf(uuid: string): number | undefined {
    return uuid === this.#lastRow ? this.#lastTurn : this.#turnOfRow.get(hashOf(uuid));
  }

  #hash(uuid: string): number {
    if (uuid !== this.#hashed.uuid) this.#hashed = { uuid, hash: hashOf(uuid) };
    return this.#hashed.hash;
  }
}

/** 53 bits of two multiplicative hashes. A long session has a million rows, and a number is a tenth of a uuid's size. */
function hashOf(uuid: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < uuid.length; at++) {
    const unit = uuid.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
