import type { SessionSummary } from "./session";

const RECENT_MS = 60 * 60_000;

/** The session that a save can mean without asking: the only one, or the only one that was active in the last hour. */
export function obviousSession(sessions: readonly SessionSummary[], now: Date): SessionSummary | undefined {
  if (sessions.length === 1) return sessions[0];
  const recent = sessions.filter(({ updated }) => now.getTime() - Date.parse(updated) < RECENT_MS);
  return recent.length === 1 ? recent[0] : undefined;
}
