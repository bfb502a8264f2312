import type { HandoffFinder } from "../handoff/finder";
import type { System } from "../platform/environment";
import type { Git } from "../project/git";
import type { Sessions } from "../sessions";

/** All that use cases know of the world. Each takes the part that it needs, with `Pick`. */
export interface Ports extends System {
  readonly git: Git;
  readonly handoffs: HandoffFinder;
  readonly sessions: Sessions;
}
