import type { HandoffFinder } from "../handoff/finder";
import type { Environment } from "../platform/environment";
import type { Files } from "../platform/files";
import type { Git } from "../project/git";
import type { Sessions } from "../sessions";

/** All that use cases know of the world. Each takes the part that it needs, with `Pick`. */
export interface Ports {
  readonly environment: Environment;
  readonly files: Files;
  readonly git: Git;
  readonly handoffs: HandoffFinder;
  readonly sessions: Sessions;
  readonly now: () => Date;
}
