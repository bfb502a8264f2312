import type { ContextUse } from "../../sessions/session";

export const DEFAULT_WARNING_PERCENT = 80;

export interface ContextSignals {
  readonly context: ContextUse;
  readonly unsavedDirections: number;
  readonly warningTokens: number;
  readonly warningPercent: number;
  /** What the agent's status line last reported. Used where the transcript states no window. */
  readonly reportedPercent?: number | undefined;
}

/** `low` is under half of the warning level, and `warning` is at it or above. */
export type ContextLevel = "unknown" | "low" | "medium" | "warning";

export interface ContextAdvice {
  readonly tokens: number | null;
  /** A whole number. Null where the window is unknown, since a guessed one would mislead. */
  readonly percent: number | null;
  readonly level: ContextLevel;
  readonly compactions: number;
  readonly unsavedDirections: number;
  /** The best way to make room, whether or not the level calls for it yet. */
  readonly action: "clear" | "compact" | "handoff";
}

export function adviseOnContext(signals: ContextSignals): ContextAdvice {
  const { context, unsavedDirections } = signals;
  const { tokens, window } = context;
  const percent = tokens !== null && window ? (100 * tokens) / window : (signals.reportedPercent ?? null);
  const compactions = context.compactions.length;
  return {
    tokens,
    percent: percent === null ? null : Math.min(100, Math.round(percent)),
    level: levelOf(tokens, percent, signals),
    compactions,
    unsavedDirections,
    action: unsavedDirections === 0 ? "clear" : compactions === 0 ? "compact" : "handoff",
  };
}

/** Quality falls long before a large window is full, so tokens can raise the warning whatever the percentage. */
function levelOf(tokens: number | null, percent: number | null, limits: ContextSignals): ContextLevel {
  const byTokens = tokens === null ? null : tokens / limits.warningTokens;
  const byPercent = percent === null ? null : percent / limits.warningPercent;
  const share = byPercent ?? byTokens;
  if (share === null) return "unknown";
  if (Math.max(share, byTokens ?? 0) >= 1) return "warning";
  return share < 0.5 ? "low" : "medium";
}

/** Reads "76", "76.4" or "76%". Undefined for anything that is not a percentage. */
export function parsePercent(text: string | undefined): number | undefined {
  const digits = /^(\d{1,3}(?:\.\d+)?) ?%?$/.exec(text?.trim() ?? "")?.[1];
  return digits !== undefined && Number(digits) <= 100 ? Number(digits) : undefined;
}
