import type { Run, SessionEntry } from "../sessions/session";

const RETRACTED = " (retracted)";
const COMPACTION = "Compaction";
const TEMPLATE = "Template, not the user's words";

/** For an item of which only the manifest's anchor is left. */
export const TEXT_LOST = "Text lost, start only";

const DIRECTIONS = {
  prompt: "Direction",
  "mid-turn": "Direction, typed mid-turn",
  "approval-note": "Direction, with an approval",
  command: "Direction, as a command",
};

const RUN_LABELS = new Map<string, Run>([
  ["Check, passed", { kind: "check", outcome: "passed" }],
  ["Check, failed", { kind: "check", outcome: "failed" }],
  ["Check, outcome unknown", { kind: "check", outcome: "unknown" }],
  ["Commit", { kind: "commit", outcome: "passed" }],
  ["Undo", { kind: "undo", outcome: "passed" }],
  ["Made", { kind: "made", outcome: "passed" }],
]);

/** The words after the time in an item's heading. They are part of the file format, so never translated. */
export function labelOf(entry: SessionEntry, isDiagram: boolean): string {
  return kindLabel(entry, isDiagram) + (entry.retracted ? RETRACTED : "");
}

function kindLabel(entry: SessionEntry, isDiagram: boolean): string {
  switch (entry.kind) {
    case "direction":
      return DIRECTIONS[entry.via];
    case "answer":
      return "Answer";
    case "unanswered":
      return "Unanswered question";
    case "rejection":
      return entry.instruction?.trim() ? "Rejection" : "Rejection without words";
    case "plan":
      return `Plan, ${entry.verdict}${entry.editedByUser ? ", edited by the user" : ""}`;
    case "tasks":
      return "Tasks";
    case "message":
      return isDiagram ? "Diagram" : "Agent";
    case "command":
      return "Command";
    case "template":
      return TEMPLATE;
    case "shell":
      return "Shell input";
    case "interruption":
      return "Interruption";
    case "compaction":
      return COMPACTION;
    case "run":
      return runLabel(entry.run);
    case "summary":
      return "Summary, written by the agent";
  }
}

function runLabel({ kind, outcome }: Run): string {
  for (const [label, run] of RUN_LABELS) if (run.kind === kind && run.outcome === outcome) return label;
  return "Run";
}

/** What the label of a run says of it. */
export function runIn(label: string): Run | undefined {
  return RUN_LABELS.get(label);
}

export function marksRetraction(label: string): boolean {
  return label.endsWith(RETRACTED);
}

export function marksTemplate(label: string): boolean {
  return label.startsWith(TEMPLATE);
}

export function marksCompaction(label: string): boolean {
  return label.startsWith(COMPACTION);
}
