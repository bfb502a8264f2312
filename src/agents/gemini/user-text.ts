import { asArray, asObject, asString, type JsonObject } from "../../platform/fields";
import type { EntryContent } from "../../sessions/session";
import { withoutClientText } from "../../sessions/words/client-text";
import { slashCommand } from "../../sessions/words/slash-commands";
import { GATE_REMINDER, typedText, withImages } from "../../sessions/words/typed-text";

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
/** An editor adds the open file and the selection, each as a label and a fence, after the prompt. */
const EDITOR_CONTEXT = /\n{1,3}Current (?:File Path|Selection):\r?\n```/;
/** Older versions store a subagent's run as an ordinary chat, which only its first words give away. */
const SUBAGENT_TASK =
  /^Your task is to (?:do a deep investigation of|answer the following question about Gemini CLI)[^]{0,300}<(?:objective|question)>/;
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

export function startsSubagent(text: string | undefined): boolean {
  return SUBAGENT_TASK.test(text ?? "");
}

function ownTexts(content: unknown): string[] {
  return textsOf(content).map((text) => {
    const own = withoutClientText(text);
    const context = own.trimEnd().endsWith("```") ? own.search(EDITOR_CONTEXT) : -1;
    return context < 0 ? own : own.slice(0, context);
  });
}

/** What the model was sent of the user's words: nothing for tool results and the client's own messages. */
export function sentByUser(content: unknown): UserEntry | undefined {
  const texts = ownTexts(content);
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
  const text = ownTexts(message.displayContent).join("");
  const [, name, args = ""] = /^(\/[\w:-]+)(?:\s([^]*))?$/.exec(text) ?? [];
  if (name) return slashCommand(name, args, "custom");
  return text ? typedText(text) : undefined;
}
