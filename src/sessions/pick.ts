import { isInside } from "../platform/paths";
import type { SessionSummary } from "./session";

/** The newest session of the folders themselves. A list, newest first, also has those of other worktrees. */
export function liveSession(
  sessions: readonly SessionSummary[],
  folders: readonly string[],
): SessionSummary | undefined {
  return sessions.find(({ cwd }) => folders.some((folder) => isInside(folder, cwd))) ?? sessions[0];
}

const RECENT_MS = 60 * 60_000;

/** The session that a save can mean without asking: the only one, or the only one that was active in the last hour. */
export function obviousSession(sessions: readonly SessionSummary[], now: Date): SessionSummary | undefined {
  if (sessions.length === 1) return sessions[0];
  const recent = sessions.filter(({ updated }) => now.getTime() - Date.parse(updated) < RECENT_MS);
  return recent.length === 1 ? recent[0] : undefined;
}
