import type { SessionEntry } from "../sessions/session";

const RETRACTED = " (retracted)";
const COMPACTION = "Compaction";

/** For an item of which only the manifest's anchor is left. */
export const TEXT_LOST = "Text lost, start only";

const DIRECTIONS = {
  prompt: "Direction",
  "mid-turn": "Direction, typed mid-turn",
  "approval-note": "Direction, with an approval",
  command: "Direction, as a command",
};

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
    case "shell":
      return "Shell input";
    case "interruption":
      return "Interruption";
    case "compaction":
      return COMPACTION;
  }
}

export function marksRetraction(label: string): boolean {
  return label.endsWith(RETRACTED);
}

export function marksCompaction(label: string): boolean {
  return label.startsWith(COMPACTION);
}
