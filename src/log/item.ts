import type { Run } from "../sessions/session";

/** Each type of LOG item, with the letter that its ids start with. */
export const ID_PREFIXES = {
  user_directive: "d",
  ask_answer: "a",
  tool_rejection: "r",
  plan: "p",
  task: "t",
  diagram: "g",
  assistant_text: "x",
  event: "c",
  run: "k",
  agent_summary: "s",
} as const;

export type ItemType = keyof typeof ID_PREFIXES;

/**
 * A direction has one `text` part; an answer has `question`, `answer` and maybe `notes`; a rejection has `text` and
 * `rejected`; a run has its command as `text`, and maybe `output`.
 */
export interface ItemPart {
  readonly role: "text" | "question" | "answer" | "notes" | "rejected" | "output";
  /** Verbatim, apart from redaction. */
  readonly text: string;
}

export interface LogItem {
  /** Such as `d3`. Never changes once given. */
  readonly id: string;
  readonly type: ItemType;
  /** ISO time. */
  readonly ts: string;
  /** Whether a handoff must cite or waive it. */
  readonly gate: boolean;
  /** The words after the time in the item's heading. */
  readonly label: string;
  /** `main`, or a subagent or teammate. */
  readonly source: string;
  readonly parts: readonly ItemPart[];
  readonly retracted?: boolean;
  /** Set on the event that marks a compaction. */
  readonly compaction?: boolean;
  /** Set on a run. */
  readonly run?: Run;
  /** Only the start of the text is known, because someone removed the item from the LOG. */
  readonly partial?: boolean;
}

/** All the words of an item, part after part. */
export function itemText(item: LogItem): string {
  return item.parts.map((part) => part.text).join("\n");
}

/** The same without the call that a rejection refused, which is not the user's words. */
export function saidText(item: LogItem): string {
  return item.parts.flatMap(({ role, text }) => (role === "rejected" ? [] : text)).join("\n");
}

/** The parts of an item that the user wrote or chose. */
export function ownParts({ parts }: LogItem): ItemPart[] {
  return parts.filter(({ role }) => role !== "question" && role !== "rejected");
}
