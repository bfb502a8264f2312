import type { SessionEntry } from "../sessions/session";
import { hasDiagram } from "./diagram";
import type { ItemPart, ItemType } from "./item";
import { labelOf } from "./labels";
import { isGatedType } from "./log-file";
import { anchorOf, type KeyedItem, type RecordedItem } from "./stored-log";

/** A transcript entry as a LOG item. Its id is asked for once its type is known. */
export function itemOfEntry(entry: SessionEntry, idFor: (type: ItemType) => string): KeyedItem {
  const type = typeOf(entry);
  return {
    id: idFor(type),
    type,
    ts: entry.ts.replace(/\s/g, ""),
    gate: isGatedType(type) && !entry.retracted,
    label: labelOf(entry, type === "diagram"),
    source: entry.source,
    parts: partsOf(entry),
    key: entry.key,
    retracted: entry.retracted,
    compaction: entry.kind === "compaction" || undefined,
    run: entry.kind === "run" ? entry.run : undefined,
  };
}

/** An entry as an item that has no id yet, to be matched with those on record. */
export function unnumberedItem(entry: SessionEntry): RecordedItem {
  const item = itemOfEntry(entry, () => "");
  return Object.assign(item, { anchor: anchorOf(item.parts) });
}

function typeOf(entry: SessionEntry): ItemType {
  switch (entry.kind) {
    case "direction":
      return "user_directive";
    case "answer":
      return "ask_answer";
    case "rejection":
      return entry.instruction?.trim() ? "tool_rejection" : "event";
    case "plan":
      return "plan";
    case "tasks":
      return "task";
    case "message":
      return hasDiagram(entry.text) ? "diagram" : "assistant_text";
    case "run":
      return "run";
    case "summary":
      return "agent_summary";
    default:
      return "event";
  }
}

function partsOf(entry: SessionEntry): ItemPart[] {
  switch (entry.kind) {
    case "answer":
      return [
        { role: "question", text: entry.question },
        { role: "answer", text: entry.answers.join("\n") },
        ...optionalPart("notes", entry.notes),
      ];
    case "unanswered":
      return [{ role: "question", text: entry.question }];
    case "rejection":
      return [
        ...optionalPart("text", entry.instruction),
        { role: "rejected", text: [entry.tool, entry.target].filter(Boolean).join(": ") },
      ];
    case "tasks":
      return [
        ...optionalPart("text", entry.tasks.map((task) => `#${task.id} ${task.status}: ${task.subject}`).join("\n")),
        ...entry.tasks.flatMap(({ id, description }) => optionalPart("notes", description && `#${id}: ${description}`)),
      ];
    case "run":
      return [{ role: "text", text: entry.command }, ...optionalPart("output", entry.output)];
    case "interruption":
      return [{ role: "text", text: "The user interrupted the agent." }];
    case "compaction":
      return [{ role: "text", text: `The context was compacted${entry.trigger ? ` (${entry.trigger})` : ""}.` }];
    default:
      return [{ role: "text", text: entry.text }];
  }
}

function optionalPart(role: ItemPart["role"], text: string | undefined): ItemPart[] {
  return text?.trim() ? [{ role, text }] : [];
}
