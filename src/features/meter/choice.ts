import type { ContextAdvice } from "./advice";

/** What Save or Resume knows of the current session. */
export interface SessionSignals {
  readonly advice: ContextAdvice;
  /** Part of the session is in a handoff already, so resuming would only repeat it to itself. */
  readonly savedBefore: boolean;
  /** It was active a short while ago, so its context is still the user's concern. */
  readonly live: boolean;
}

export type Decision =
  | { readonly action: "save"; readonly reason: "unsaved-work" | "no-handoff" }
  | { readonly action: "resume"; readonly reason: "no-session" | "all-saved" | "nothing-found" }
  | { readonly action: "ask"; readonly reason: "unsaved-but-fresh" | "saved-but-full" };

/** Weighs unsaved work, then context use, then whether there is a handoff. Asks where they point different ways. */
export function decide(session: SessionSignals | undefined, hasHandoff: boolean): Decision {
  if (!session) return { action: "resume", reason: hasHandoff ? "no-session" : "nothing-found" };
  const { level, unsavedDirections } = session.advice;
  if (unsavedDirections > 0) {
    const mayBeResuming = hasHandoff && level === "low" && !session.savedBefore;
    return mayBeResuming ? { action: "ask", reason: "unsaved-but-fresh" } : { action: "save", reason: "unsaved-work" };
  }
  if (!hasHandoff) return { action: "save", reason: "no-handoff" };
  const full = session.live && (level === "medium" || level === "warning");
  return full ? { action: "ask", reason: "saved-but-full" } : { action: "resume", reason: "all-saved" };
}
