import type { EntryContent } from "../sessions/session";

const HANDOFF_COMMAND = /^\/(?:[\w-]{1,64}:)?handoff(?:$|[\s:-])/;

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
  return HANDOFF_COMMAND.test(text);
}

/** What follows the name in a call of Handoff's skill, which Codex spells `$handoff`. Undefined for any other text. */
export function handoffArguments(text: string): string | undefined {
  const command = text.replace(/^\$/, "/");
  return isHandoffCommand(command) ? command.replace(HANDOFF_COMMAND, "") : undefined;
}
