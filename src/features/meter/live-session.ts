import { isInside } from "../../platform/paths";
import type { SessionSummary } from "../../sessions/session";

/** The newest session of the folders themselves. A list, newest first, also has those of other worktrees. */
export function liveSession(
  sessions: readonly SessionSummary[],
  folders: readonly string[],
): SessionSummary | undefined {
  return sessions.find(({ cwd }) => folders.some((folder) => isInside(folder, cwd))) ?? sessions[0];
}
