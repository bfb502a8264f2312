import type { EntryContent } from "../session";

const HANDOFF_COMMAND = /^\/(?:[\w-]{1,64}:)?handoff(?:$|[\s:-])/;
const DIRECTING_COMMAND = /^\/(?:plan|compact|compress|goal(?!\s+(?:clear|pause|resume|status|stop)\s*$))\s/;

/**
 * A slash command as a LOG entry. It is a direction when its arguments carry the user's words to the model.
 * Handoff's own commands never are, or each save would leave a new item to file.
 */
export function slashCommand(
  name: string,
  args: string,
  origin: "built-in" | "custom",
): Extract<EntryContent, { kind: "direction" | "command" }> {
  const command = name.startsWith("/") ? name : `/${name}`;
  if (!args.trim()) return { kind: "command", text: command };
  const text = `${command} ${args}`;
  const directs = origin === "custom" ? !isHandoffCommand(command) : DIRECTING_COMMAND.test(text);
  return directs ? { kind: "direction", text, via: "command" } : { kind: "command", text };
}

/** Whether a text starts with `/handoff`, `/handoff:save`, `/plugin:handoff` or their like. */
export function isHandoffCommand(text: string): boolean {
  return HANDOFF_COMMAND.test(text);
}

/** What follows the name in a call of Handoff's skill, which Codex spells `$handoff` or as a link. Undefined for any other text. */
export function handoffArguments(text: string): string | undefined {
  const command = text.replace(/^\[\$([\w:-]{1,80})\]\([^\n]{0,1000}?SKILL\.md\)/, "/$1").replace(/^\$/, "/");
  return isHandoffCommand(command) ? command.replace(HANDOFF_COMMAND, "") : undefined;
}
