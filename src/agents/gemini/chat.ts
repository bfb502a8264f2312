import type { Recorder } from "../../sessions/recording/recorder";
import type { UserEntry } from "./user-text";

/** A user message whose meaning the next record settles. */
export interface HeldMessage {
  readonly id: string;
  readonly ts: string | undefined;
  readonly entry: UserEntry;
  /** Of what the model was sent, which is all that a copy keeps. */
  readonly fingerprint: string;
}

export interface ChatTurn {
  /** The id of the message that began it, then those of its copies. */
  readonly ids: string[];
  readonly fingerprint: string;
}

export interface GeminiState {
  /** Those that have not been rewound. */
  readonly turns: ChatTurn[];
  /** How the last turn stands. */
  progress: "waiting" | "answered" | "rejected" | "stopped";
  /** A fingerprint of what was typed for the last turn. */
  typed?: string;
  /** In a subagent's file, the "user" is its parent. */
  subagent?: boolean;
  held?: HeldMessage;
  /** The last tool call, while it has no result. */
  open?: { readonly tool: string; readonly target: string; readonly ts?: string };
  /** The target of a `$rewindTo` that the next record explains. */
  rewindTo?: string;
  /** The Markdown file written last. `exit_plan_mode` gives only its name. */
  plan?: { readonly name: string; readonly text: string };
}

export interface Chat {
  readonly recorder: Recorder;
  readonly state: GeminiState;
}

export function currentTurn({ state }: Chat): string | undefined {
  return state.turns.at(-1)?.ids[0];
}
