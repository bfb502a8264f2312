import { asArray, asObject, asString, type JsonObject } from "../../platform/fields";
import type { EntryContent } from "../../sessions/session";
import { GATE_REMINDER, typedText, withImages } from "../typed-text";

export type UserEntry = Extract<EntryContent, { kind: "direction" | "command" | "shell" }>;

/** How the texts begin that the client sends in the user's name. */
const INJECTED = [
  "<session_context>",
  "<background_output>",
  "This is the Gemini CLI. We are setting up the context",
  "Here is the user's editor context",
  "Here is a summary of changes in the user's editor context",
  "User has manually exited Plan Mode.",
  "System: Please continue.",
  "System: Potential loop detected.",
  "[System: You ",
  GATE_REMINDER,
];
const REFERENCED_FILES = "--- Content from referenced files ---";
const HOOK_START = "<hook_context>";
const HOOK_END = "</hook_context>";
const HINT = /^User (?:steering update|hints):\n<user_input>\n([^]*)\n<\/user_input>/;
const SHELL = /^I ran the following shell command:\n```sh\n([^]*?)\n```\n/;

/** Content is a string, one part, or a list of either. */
export function partsOf(content: unknown): JsonObject[] {
  const list = Array.isArray(content) ? asArray(content) : [content];
  return list.map((part) => (typeof part === "string" ? { text: part } : asObject(part)));
}

export function textsOf(content: unknown): string[] {
  return partsOf(content).flatMap((part) => (part.thought ? [] : (asString(part.text) ?? [])));
}

function holdsToolResults(content: unknown): boolean {
  return partsOf(content).some((part) => "functionResponse" in part);
}

/**
 * Whether the client sent this by itself, as it does the reason of a hook that blocks the end of a turn. Such a message
 * is displayed as the request that it follows, which after a tool call is the tool's result.
 */
export function followsToolResults({ content, displayContent }: JsonObject): boolean {
  return holdsToolResults(displayContent) && !holdsToolResults(content);
}

/** Hook output is a part of its own, or stands before or after the prompt in the same part. */
function withoutHookContext(text: string): string {
  let own = text;
  while (own.startsWith(HOOK_START) && own.includes(HOOK_END)) {
    own = own.slice(own.indexOf(HOOK_END) + HOOK_END.length).trimStart();
  }
  const last = own.endsWith(HOOK_END) ? own.lastIndexOf(`\n${HOOK_START}`) : -1;
  return last < 0 ? own : own.slice(0, last).trimEnd();
}

/** What the model was sent of the user's words: nothing for tool results and the client's own messages. */
export function sentByUser(content: unknown): UserEntry | undefined {
  const texts = textsOf(content).map(withoutHookContext);
  const hints = texts.flatMap((text) => HINT.exec(text)?.[1] ?? []);
  if (hints.length > 0) return typedText(hints.join("\n"), "mid-turn");
  if (holdsToolResults(content)) return undefined;

  const own = texts.filter((text) => !INJECTED.some((start) => text.startsWith(start))).join("");
  const command = SHELL.exec(own)?.[1];
  if (command !== undefined) return { kind: "shell", text: command.replace(/\\([\\`])/g, "$1") };
  const filesAt = own.indexOf(REFERENCED_FILES);
  const images = partsOf(content).filter((part) => "inlineData" in part).length;
  const text = filesAt < 0 ? withImages(own, images) : own.slice(0, filesAt).trimEnd();
  return text ? typedText(text) : undefined;
}

/** What was typed, where the model got something else: with `@file` and custom commands. */
export function displayed(message: JsonObject): UserEntry | undefined {
  if (holdsToolResults(message.displayContent)) return undefined;
  const text = textsOf(message.displayContent).map(withoutHookContext).join("");
  return text ? typedText(text) : undefined;
}
