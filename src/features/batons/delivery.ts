import { isInside, portableRelative, samePath } from "../../platform/paths";
import { slug } from "../../platform/text";
import type { Baton } from "./baton";

/** A session that has just started or been cleared. */
export interface Arrival {
  readonly sessionId: string;
  readonly cwd: string;
  readonly projectRoot: string;
  /** The session that was cleared to start this one. */
  readonly previousId?: string;
}

/** The batons that a new session may hear of. */
export function batonsFor(batons: readonly Baton[], { sessionId }: Arrival): Baton[] {
  return batons.filter((baton) => baton.state === "open" && baton.from_session_id !== sessionId);
}

/** The one baton that is plainly meant for this session, going by the batons alone. */
export function soleCandidate(batons: readonly Baton[], arrival: Arrival): Baton | undefined {
  const own = batonsFor(batons, arrival).filter(({ shared, brief }) => !shared && !brief);
  const cleared = own.filter((baton) => baton.from_session_id === arrival.previousId);
  const [only, ...others] = cleared.length > 0 ? cleared : own;
  return only && others.length === 0 && !isInAnotherModule(only, arrival) ? only : undefined;
}

function isInAnotherModule(baton: Baton, { cwd, projectRoot }: Arrival): boolean {
  if (samePath(cwd, projectRoot) || (baton.cwd !== null && samePath(cwd, baton.cwd))) return false;
  // From the root, because the two may be in different worktrees.
  const here = `/${portableRelative(projectRoot, cwd)}`;
  if (baton.module !== null) return !`-${slug(here)}-`.includes(`-${slug(baton.module)}-`);
  if (baton.cwd === null || !isInside(baton.project_root, baton.cwd)) return false;
  const there = `/${portableRelative(baton.project_root, baton.cwd)}`;
  return !isInside(there, here) && !isInside(here, there);
}
