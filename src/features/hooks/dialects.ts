import type { ClientId } from "../setup/client";
import type { HookEvent, HookKind, HookReply } from "./event";

type Input = Readonly<Record<string, unknown>>;

/** How one agent talks to its hooks. */
export interface Dialect {
  /** Undefined for an event that Handoff has no use for. */
  kindOf(input: Input): HookKind | undefined;
  output(reply: HookReply, input: Input): object;
  /** The most text that reaches the model whole, in the unit of `measure`. */
  readonly cap: number;
  measure(text: string): number;
  /** What a compaction leaves in the transcript, where no hook reports it. */
  readonly compactionMark?: string;
}

function byEventName(kinds: Readonly<Record<string, HookKind>>): Dialect["kindOf"] {
  return ({ hook_event_name: name }) =>
    typeof name === "string" && Object.hasOwn(kinds, name) ? kinds[name] : undefined;
}

const claudeCode: Dialect = {
  kindOf: byEventName({ SessionStart: "start", PreCompact: "pre-compact", Stop: "stop", SessionEnd: "end" }),
  output: (reply, input) =>
    "block" in reply
      ? { decision: "block", reason: reply.block }
      : { hookSpecificOutput: { hookEventName: input.hook_event_name, additionalContext: reply.context } },
  cap: 10_000,
  measure: (text) => text.length,
};

/** Codex cuts at 2,500 tokens, which it estimates from bytes. */
const codex: Dialect = { ...claudeCode, cap: 9_000, measure: (text) => new TextEncoder().encode(text).length };

const geminiKind = byEventName({
  SessionStart: "start",
  BeforeAgent: "prompt",
  PreCompress: "pre-compact",
  AfterAgent: "stop",
  SessionEnd: "end",
});

const gemini: Dialect = {
  ...claudeCode,
  kindOf: (input) => (input.trigger === "auto" ? undefined : geminiKind(input)),
  cap: 20_000,
  compactionMark: "<state_snapshot>",
};

/** Copilot CLI does not name the event, but each has a field of its own. */
const COPILOT_FIELDS: readonly (readonly [string, HookKind])[] = [
  ["stopReason", "stop"],
  ["trigger", "pre-compact"],
  ["reason", "end"],
  ["prompt", "prompt"],
  ["source", "start"],
];

const copilot: Dialect = {
  ...claudeCode,
  kindOf: (input) => COPILOT_FIELDS.find(([field]) => field in input)?.[1],
  output: (reply) =>
    "block" in reply ? { decision: "block", reason: reply.block } : { additionalContext: reply.context },
  cap: 20_000,
  compactionMark: "session.compaction_complete",
};

export const DIALECTS: Readonly<Record<ClientId, Dialect>> = { "claude-code": claudeCode, codex, gemini, copilot };

/** Undefined for an event that Handoff has no use for. Throws on one that lacks what every event has. */
export function readEvent(agent: ClientId, input: Input, fallbackCwd: string): HookEvent | undefined {
  const kind = DIALECTS[agent].kindOf(input);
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
