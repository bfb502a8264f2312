/** Each slot holds the two halves of a uuid's hash, then its turn. */
const SLOT = 3;
const FIRST_SLOTS = 1024;

/**
 * The turn of each row, by a 63-bit hash of its uuid. A long session has a million rows, for which a `Map` would take
 * several times the memory and a tenth of the reading time.
 */
export class RowTurns {
  /** Open addressing. The low half of a hash is odd, so a zero marks a free slot. */
  #slots = new Int32Array(FIRST_SLOTS * SLOT);
  #size = 0;
  // A row is asked for just before it is added, so its hash is kept.
  #uuid: string | undefined;
  #low = 0;
  #high = 0;

  constructor(saved: readonly number[] = []) {
    this.#putAll(saved);
  }

  get(uuid: string): number | undefined {
    this.#hash(uuid);
    const at = this.#find(this.#low, this.#high);
    return this.#slots[at] === 0 ? undefined : this.#slots[at + 2];
  }

  set(uuid: string, turn: number): void {
    this.#hash(uuid);
    this.#put(this.#low, this.#high, turn);
  }

  /** The slots in use. */
  save(): number[] {
    const slots = this.#slots;
    const saved: number[] = [];
    for (let at = 0; at < slots.length; at += SLOT)
      if (slots[at] !== 0) saved.push(slots[at] ?? 0, slots[at + 1] ?? 0, slots[at + 2] ?? 0);
    return saved;
  }

  #put(low: number, high: number, turn: number): void {
    const at = this.#find(low, high);
    if (this.#slots[at] === 0) this.#size++;
    this.#slots[at] = low;
    this.#slots[at + 1] = high;
    this.#slots[at + 2] = turn;
    if (this.#size * SLOT * 2 > this.#slots.length) this.#putAll(this.#slots);
  }

  /** Starts again with room for all these slots, twice over. */
  #putAll(slots: ArrayLike<number>): void {
    this.#slots = new Int32Array(SLOT * Math.max(FIRST_SLOTS, 2 ** Math.ceil(Math.log2((slots.length / SLOT) * 2))));
    this.#size = 0;
    for (let at = 0; at < slots.length; at += SLOT)
      if (slots[at] !== 0) this.#put(slots[at] ?? 0, slots[at + 1] ?? 0, slots[at + 2] ?? 0);
  }

  /** The slot that holds a hash, else the free one where it belongs. */
  #find(low: number, high: number): number {
    const slots = this.#slots;
    let at = (high & (slots.length / SLOT - 1)) * SLOT;
    while (slots[at] !== 0 && (slots[at] !== low || slots[at + 1] !== high)) at = (at + SLOT) % slots.length;
    return at;
  }

  /** Two multiplicative hashes. */
  #hash(uuid: string): void {
    if (uuid === this.#uuid) return;
    let low = 0x811c9dc5 | 0;
    let high = 0x9e3779b9 | 0;
    for (let at = 0; at < uuid.length; at++) {
      const unit = uuid.charCodeAt(at);
      low = Math.imul(low ^ unit, 0x01000193);
      high = Math.imul(high ^ unit, 0x5bd1e995);
      high ^= high >>> 15;
    }
    this.#uuid = uuid;
    this.#low = low | 1;
    this.#high = high;
  }
}
