import { t } from "@vscode/l10n";
import type { ItemPart, ItemType, LogItem } from "../../../src/log/item";

export const KIND_ICONS: Readonly<Record<ItemType, string>> = {
  user_directive: "account",
  ask_answer: "comment-discussion",
  tool_rejection: "circle-slash",
  plan: "list-ordered",
  task: "tasklist",
  diagram: "type-hierarchy",
  assistant_text: "hubot",
  event: "terminal",
  run: "play",
  agent_summary: "fold",
};

export function kindNames(): Record<ItemType, string> {
  return {
    user_directive: t("Direction"),
    ask_answer: t("Answer"),
    tool_rejection: t("Rejection"),
    plan: t("Plan"),
    task: t("Tasks"),
    diagram: t("Diagram"),
    assistant_text: t("Agent"),
    event: t("Event"),
    run: t("Command"),
    agent_summary: t("Summary"),
  };
}

/** The labels in a LOG are English, as they are part of its format. One that is not known here shows as its kind. */
export function describeKind({ type, label }: LogItem): string {
  const known: Record<string, string> = {
    "Direction, typed mid-turn": t("Direction, typed mid-turn"),
    "Direction, with an approval": t("Direction, with an approval"),
    "Unanswered question": t("Unanswered question"),
    "Rejection without words": t("Rejection without words"),
    "Plan, approved": t("Plan, approved"),
    "Plan, rejected": t("Plan, rejected"),
    Command: t("Command"),
    Template: t("Template, not your words"),
    Check: t("Check"),
    Commit: t("Commit"),
    Undo: t("Undone attempt"),
    Summary: t("The agent's own summary"),
    "Shell input": t("Shell input"),
    Interruption: t("Interruption"),
  };
  return Object.entries(known).find(([english]) => label.startsWith(english))?.[1] ?? kindNames()[type];
}

/** Plain text needs no label. */
export function describePart(role: ItemPart["role"]): string | undefined {
  return {
    text: undefined,
    question: t("Question"),
    answer: t("Answer"),
    notes: t("Notes"),
    rejected: t("Rejected"),
    output: t("Output"),
  }[role];
}

let timeFormat: Intl.DateTimeFormat | undefined;

export function describeTime(iso: string): string {
  const time = Date.parse(iso);
  timeFormat ??= new Intl.DateTimeFormat(document.documentElement.lang, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return Number.isNaN(time) ? "" : timeFormat.format(time);
}
