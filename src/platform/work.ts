/** How a host follows and stops long work. Stopping rejects with the signal's reason, before anything is written. */
export interface Work {
  readonly signal?: AbortSignal;
  /** From 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}

import { setImmediate } from "node:timers/promises";

const SLICE_MS = 15;

/** Lets a long synchronous loop share its thread: `if (pace.due) await pace.pause(fraction)`. */
export class Pace {
  #since = Date.now();
  #reported = 0;

  constructor(private readonly work: Work = {}) {
    work.signal?.throwIfAborted();
  }

  get due(): boolean {
    return Math.abs(Date.now() - this.#since) >= SLICE_MS;
  }

  /** Reports progress, which never falls, and lets other events run. Rejects when the work was stopped. */
  async pause(fraction: number): Promise<void> {
    this.#reported = Math.min(1, Math.max(this.#reported, fraction));
    this.work.onProgress?.(this.#reported);
    await setImmediate();
    this.work.signal?.throwIfAborted();
    this.#since = Date.now();
  }
}
