/** How a host follows and stops long work. Stopping rejects with the signal's reason, before anything is written. */
export interface Work {
  readonly signal?: AbortSignal;
  /** From 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}
