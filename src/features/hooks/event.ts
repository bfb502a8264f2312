import type { ClientId } from "../setup/client";

/** `prompt` is only installed for agents that start no hook after a compaction. */
export type HookKind = "start" | "prompt" | "pre-compact" | "stop" | "end";

/** A hook's input, whichever agent sent it. */
export interface HookEvent {
  readonly agent: ClientId;
  readonly kind: HookKind;
  readonly sessionId: string;
  readonly cwd: string;
  readonly transcript?: string;
  /** Why a session started or ended, such as `startup`, `clear` or `compact`. */
  readonly cause?: string;
  /** The turn goes on because a Stop hook blocked it. */
  readonly continued: boolean;
}

/** Text for the model: added to its context, or given as the reason that it may not stop yet. */
export type HookReply = { readonly context: string } | { readonly block: string };

/** Set to `off` to turn every hook off. */
export const OFF_SWITCH = "HANDOFF_HOOKS";

export function hooksAreOff(variables: Readonly<Record<string, string | undefined>>): boolean {
  return ["off", "0", "false", "no"].includes(variables[OFF_SWITCH]?.toLowerCase() ?? "");
}
