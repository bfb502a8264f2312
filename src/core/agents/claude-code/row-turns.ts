import { pack, type Packed, unpack } from "../packed";

/** A row is three numbers: the two halves of its uuid's hash, then its turn. */
const ROW = 3;
const FEWEST_ROWS = 2048;

/**
 * The turn of each row, by a 64-bit hash of its uuid. A long session has a million rows, for which a `Map` would take
 * several times the memory and a tenth of the reading time.
 */
export class RowTurns {
  #rows: Int32Array;
  /** How many numbers of `#rows` are in use. */
  #used: number;
  /** Open addressing, at most half full. A slot holds the place of a row's turn in `#rows`, or 0 when it is free. */
  #slots = new Int32Array(0);
  // A row is asked for just before it is added, so its hash is kept.
  #uuid: string | undefined;
  #low = 0;
  #high = 0;

  constructor(saved?: Packed) {
    this.#rows = saved ? unpack(saved) : new Int32Array(0);
    this.#used = this.#rows.length;
    this.#makeRoom();
  }

  get(uuid: string): number | undefined {
    const place = this.#slots[this.#slotOf(uuid)];
    return place ? this.#rows[place] : undefined;
  }

  set(uuid: string, turn: number): void {
    if (this.#used === this.#rows.length) this.#makeRoom();
    const slot = this.#slotOf(uuid);
    const place = this.#slots[slot] ?? 0;
    this.#rows[place > 0 ? place : this.#addRow(slot)] = turn;
  }

  save(): Packed {
    return pack(this.#rows.subarray(0, this.#used));
  }

  #addRow(slot: number): number {
    this.#rows[this.#used++] = this.#low;
    this.#rows[this.#used++] = this.#high;
    return (this.#slots[slot] = this.#used++);
  }

  /** Grows to the next power of two in rows. */
  #makeRoom(): void {
    const capacity = Math.max(FEWEST_ROWS, 2 ** Math.ceil(Math.log2(this.#used / ROW + 1)));
    const rows = new Int32Array(capacity * ROW);
    rows.set(this.#rows);
    this.#rows = rows;
    this.#slots = new Int32Array(capacity * 2);
    for (let at = 0; at < this.#used; at += ROW) this.#slots[this.#find(rows[at] ?? 0, rows[at + 1] ?? 0)] = at + 2;
  }

  #slotOf(uuid: string): number {
    if (uuid !== this.#uuid) this.#hash(uuid);
    return this.#find(this.#low, this.#high);
  }

  /** The slot of the row with a hash, else the free one where it belongs. */
  #find(low: number, high: number): number {
    const mask = this.#slots.length - 1;
    for (let slot = high & mask; ; slot = (slot + 1) & mask) {
      const place = this.#slots[slot];
      if (!place || (this.#rows[place - 2] === low && this.#rows[place - 1] === high)) return slot;
    }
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
    this.#low = low;
    this.#high = high;
  }
}
