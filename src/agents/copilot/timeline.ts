import { asObject, asObjects, type JsonObject } from "../../platform/fields";

/** The first releases wrote one document with a `timeline`. */
export function isTimeline(record: JsonObject): boolean {
  return Array.isArray(record.timeline) && "chatMessages" in record;
}

/** A record as events: itself, or the entries of its timeline in today's shape. */
export function eventsIn(record: JsonObject): JsonObject[] {
  return isTimeline(record) ? asObjects(record.timeline).flatMap(eventsFor) : [record];
}

function eventsFor(entry: JsonObject): JsonObject[] {
  const event = (type: string, data: JsonObject): JsonObject => ({
    type,
    data,
    id: entry.id,
    timestamp: entry.timestamp,
  });
  const toolCallId = entry.callId;
  const { type: outcome, log } = asObject(entry.result);
  switch (entry.type) {
    case "user":
      return [event("user.message", { content: entry.text })];
    case "copilot":
      return [event("assistant.message", { content: entry.text })];
    case "info":
      return [event("session.info", { message: entry.text })];
    case "tool_call_completed":
      return [
        event("tool.execution_start", { toolCallId, toolName: entry.name, arguments: entry.arguments }),
        outcome === "rejected"
          ? event("permission.completed", { toolCallId, result: { kind: "denied-interactively-by-user" } })
          : event("tool.execution_complete", { toolCallId, success: outcome === "success", result: { content: log } }),
      ];
    default:
      return [];
  }
}
