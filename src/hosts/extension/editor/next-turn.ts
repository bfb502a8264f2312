import { setImmediate, setTimeout } from "node:timers/promises";

/** Lets the host's timers and its waiting messages run. A timeout or an immediate alone can skip one of the two. */
export async function nextTurn(): Promise<void> {
  await setTimeout();
  await setImmediate();
}
