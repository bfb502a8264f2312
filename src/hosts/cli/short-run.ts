import { setFlagsFromString } from "node:v8";

/**
 * Has V8 reach fast code sooner, which takes a tenth off reading a long transcript. Call it once the code is loaded:
 * after any flag is set, Node compiles its own modules afresh.
 */
export function tuneForShortRun(): void {
  // Each pattern would be interpreted first, and compiled a second time.
  setFlagsFromString("--no-regexp-tier-up");
  // With less inlined, the optimising compiler is done while there is still work left for its code.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
}
