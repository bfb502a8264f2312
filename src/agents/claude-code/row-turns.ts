/** A slot is three numbers: the two halves of a uuid's hash, then the row's turn. The first is 0 only in a free slot. */
const SLOT = 3;
const FEWEST_SLOTS = 2048;
const FULLEST = 0.75;

export interface SavedRows {
  readonly slots: Int32Array;
  readonly count: number;
}

/**
 * The turn of each row, by a 64-bit hash of its uuid, in an open-addressed table. A long session has a million rows, for
 * which a `Map` would take several times the memory, and most of the time of going on from a checkpoint.
 */
export class RowTurns {
  #slots: Int32Array;
  #count: number;
  /** Whether a `SavedRows` has these slots too, so that they must be copied before they change. */
  #isShared = true;
  // A row is asked for just before it is added, so its hash is kept.
  #uuid: string | undefined;
  #low = 0;
  #high = 0;

  constructor(saved: SavedRows = { slots: new Int32Array(FEWEST_SLOTS * SLOT), count: 0 }) {
    this.#slots = saved.slots;
    this.#count = saved.count;
  }

  get(uuid: string): number | undefined {
    const at = this.#placeOf(uuid);
    return this.#slots[at] === 0 ? undefined : this.#slots[at + 2];
  }

  set(uuid: string, turn: number): void {
    if (this.#count >= (this.#slots.length / SLOT) * FULLEST) this.#slots = doubled(this.#slots);
    else if (this.#isShared) this.#slots = this.#slots.slice();
    this.#isShared = false;
    const at = this.#placeOf(uuid);
    if (this.#slots[at] === 0) this.#count++;
    this.#slots[at] = this.#low;
    this.#slots[at + 1] = this.#high;
    this.#slots[at + 2] = turn;
  }

  save(): SavedRows {
    this.#isShared = true;
    return { slots: this.#slots, count: this.#count };
  }

  #placeOf(uuid: string): number {
    if (uuid !== this.#uuid) this.#hash(uuid);
    return placeIn(this.#slots, this.#low, this.#high);
  }

  /** Two multiplicative hashes. */
  #hash(uuid: string): void {
    let low = 0x811c9dc5 | 0;
    let high = 0x9e3779b9 | 0;
    for (let at = 0; at < uuid.length; at++) {
      const unit = uuid.charCodeAt(at);
      low = Math.imul(low ^ unit, 0x01000193);
      high = Math.imul(high ^ unit, 0x5bd1e995);
      high ^= high >>> 15;
    }
    this.#uuid = uuid;
    this.#low = low || 1;
    this.#high = high;
  }
}

/** Where the slot with a hash starts, else the free one in which it belongs. */
function placeIn(slots: Int32Array, low: number, high: number): number {
  const mask = slots.length / SLOT - 1;
  for (let slot = high & mask; ; slot = (slot + 1) & mask) {
    const at = slot * SLOT;
    if (slots[at] === 0 || (slots[at] === low && slots[at + 1] === high)) return at;
  }
}

function doubled(slots: Int32Array): Int32Array {
  const larger = new Int32Array(slots.length * 2);
  for (let from = 0; from < slots.length; from += SLOT) {
    if (slots[from] === 0) continue;
    const to = placeIn(larger, slots[from] ?? 0, slots[from + 1] ?? 0);
    for (let part = 0; part < SLOT; part++) larger[to + part] = slots[from + part] ?? 0;
  }
  return larger;
}
