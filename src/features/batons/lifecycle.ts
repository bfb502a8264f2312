import { samePath } from "../../platform/paths";
import type { Baton } from "./baton";

const DAY_MS = 86_400_000;
const CLOSED_KEPT = 200;
const CLOSED_KEPT_MS = 30 * DAY_MS;

export function endOfLife(now: Date, lifetimeDays: number): string {
  return new Date(now.getTime() + Math.min(lifetimeDays, 36_500) * DAY_MS).toISOString();
}

/** The baton as it stands now: nothing has to run for one to pass its lifetime. */
export function asOf(baton: Baton, now: Date): Baton {
  return baton.state === "open" && Date.parse(baton.expires_at) <= now.getTime() ? expired(baton, "lifetime") : baton;
}

export function expired(baton: Baton, reason: Baton["expired_reason"]): Baton {
  return { ...baton, state: "expired", expired_reason: reason };
}

export function accepted(baton: Baton, now: Date, via: Baton["accepted_via"], sessionId: string | undefined): Baton {
  const by = { accepted_at: now.toISOString(), accepted_by_session: sessionId ?? null, accepted_via: via };
  return { ...baton, state: "accepted", ...by };
}

export function reopened(baton: Baton, expiresAt: string): Baton {
  const unclaimed = { accepted_at: null, accepted_by_session: null, accepted_via: null };
  return { ...baton, state: "open", expires_at: expiresAt, expired_reason: null, ...unclaimed };
}

/** Nobody's baton replaces another person's, and a side task's never replaces the main one of its session. */
export function supersedes(newer: Baton, older: Baton): boolean {
  if (older.state !== "open" || newer.shared !== older.shared || newer.author !== older.author) return false;
  if (newer.handoff_path && older.handoff_path && samePath(newer.handoff_path, older.handoff_path)) return true;
  const sameSession = newer.from_session_id !== null && newer.from_session_id === older.from_session_id;
  return sameSession && !newer.brief && !older.brief;
}

export function newestFirst(batons: readonly Baton[]): Baton[] {
  return batons.toSorted((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
}

/** Every open baton, and as many closed ones as anyone may want to undo. */
export function worthKeeping(batons: readonly Baton[], now: Date): Baton[] {
  let closed = 0;
  return newestFirst(batons).filter((baton) => {
    if (baton.state === "open") return true;
    return now.getTime() - Date.parse(baton.expires_at) < CLOSED_KEPT_MS && ++closed <= CLOSED_KEPT;
  });
}
