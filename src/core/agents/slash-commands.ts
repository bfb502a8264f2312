import type { EntryContent } from "../session/session";

/**
 * A slash command as a LOG entry. It is a direction when it carries the user's words to the model: a custom command or
 * `/plan`, with arguments. Handoff's own commands never are, or each save would leave a new item to file.
 */
export function slashCommand(
  name: string,
  args: string,
  origin: "built-in" | "custom",
): Extract<EntryContent, { kind: "direction" | "command" }> {
  const command = name.startsWith("/") ? name : `/${name}`;
  if (!args.trim()) return { kind: "command", text: command };
  const text = `${command} ${args}`;
  const directs = origin === "custom" ? !isHandoffCommand(command) : command === "/plan";
  return directs ? { kind: "direction", text, via: "command" } : { kind: "command", text };
}

/** Whether a text starts with `/handoff`, `/handoff:save`, `/plugin:handoff` or their like. */
export function isHandoffCommand(text: string): boolean {
  return /^\/(?:[\w-]{1,64}:)?handoff(?:$|[\s:-])/.test(text);
}
