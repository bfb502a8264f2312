/** `prompt` is only installed for agents that start no hook after a compaction. */
export type HookKind = "start" | "prompt" | "pre-compact" | "stop" | "end";

/** Text for the model: added to its context, or given as the reason that it may not stop yet. */
export type HookReply = { readonly context: string } | { readonly block: string };

export type HookInput = Readonly<Record<string, unknown>>;

/** How one agent talks to its hooks. */
export interface Dialect {
  /** Undefined for an event that Handoff has no use for. */
  kindOf(input: HookInput): HookKind | undefined;
  /** The input under Claude Code's names, for an agent that uses others. */
  inCommonTerms?(input: HookInput): HookInput;
  output(reply: HookReply, input: HookInput): object;
  /** The most text that reaches the model whole, in the unit of `measure`. */
  readonly cap: number;
  measure(text: string): number;
  /** What a compaction leaves in the transcript, where no hook reports it. */
  readonly compactionMark?: string;
}

export function byEventName(kinds: Readonly<Record<string, HookKind>>): Dialect["kindOf"] {
  return ({ hook_event_name: name }) =>
    typeof name === "string" && Object.hasOwn(kinds, name) ? kinds[name] : undefined;
}

/** Claude Code's dialect. Other agents have copied it, and state only where they differ. */
export const COMMON_DIALECT: Dialect = {
  kindOf: byEventName({ SessionStart: "start", PreCompact: "pre-compact", Stop: "stop", SessionEnd: "end" }),
  output: (reply, input) =>
    "block" in reply
      ? { decision: "block", reason: reply.block }
      : { hookSpecificOutput: { hookEventName: input.hook_event_name, additionalContext: reply.context } },
  cap: 10_000,
  measure: (text) => text.length,
};
