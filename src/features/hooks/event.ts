import { dialectOf } from "../../agents";
import type { HookInput, HookKind } from "../../agents/dialect";
import type { AgentId } from "../../sessions/session";

/** A hook's input, whichever agent sent it. */
export interface HookEvent {
  readonly agent: AgentId;
  readonly kind: HookKind;
  readonly sessionId: string;
  readonly cwd: string;
  readonly transcript?: string;
  /** Why a session started or ended, such as `startup`, `clear` or `compact`. */
  readonly cause?: string;
  /** The turn goes on because a Stop hook blocked it. */
  readonly continued: boolean;
}

/** Undefined for an event that Handoff has no use for. Throws on one that lacks what every event has. */
export function readEvent(agent: AgentId, given: HookInput, fallbackCwd: string): HookEvent | undefined {
  const dialect = dialectOf(agent);
  const input = dialect.inCommonTerms?.(given) ?? given;
  const kind = dialect.kindOf(input);
  if (!kind) return undefined;
  const text = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);
  const sessionId = text(input.session_id ?? input.sessionId);
  if (!sessionId) throw new TypeError("The event has no session id");
  const cause = text(input.source ?? input.reason);
  return {
    agent,
    kind,
    sessionId,
    cwd: text(input.cwd) ?? fallbackCwd,
    transcript: text(input.transcript_path ?? input.transcriptPath),
    cause: cause === "new" ? "startup" : cause,
    continued: input.stop_hook_active === true,
  };
}

/** Set to `off` to turn every hook off. */
export const OFF_SWITCH = "HANDOFF_HOOKS";

export function hooksAreOff(variables: Readonly<Record<string, string | undefined>>): boolean {
  return ["off", "0", "false", "no"].includes(variables[OFF_SWITCH]?.toLowerCase() ?? "");
}
