import { setTimeout as delay } from "node:timers/promises";

/** Long enough for a busy machine. A passing test never waits it out. */
export const PATIENCE_MS = 45_000;

/** Resolves to the first truthy result of `probe`. A probe that throws is tried again. */
export async function until(probe, what = String(probe), limitMs = PATIENCE_MS) {
  const deadline = Date.now() + limitMs;
  let cause;
  do {
    try {
      const result = await probe();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    await delay(100);
  } while (Date.now() < deadline);
  throw new Error(`Gave up waiting for ${what}`, { cause });
}
