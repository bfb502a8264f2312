import { asArray, asObject, asObjects, asString, type JsonObject, parseObject } from "../../platform/fields";
import type { EntryContent } from "../../sessions/session";

export type Answer = Extract<EntryContent, { kind: "answer" | "unanswered" }>;

function answerOf(question: string, words: readonly unknown[]): Answer {
  const answers = words.flatMap((word) => asString(word) || []);
  return answers.length > 0 ? { kind: "answer", question, answers } : { kind: "unanswered", question };
}

/** One question of a carousel, with what the carousel's `data` holds for it. */
export function answerTo({ id, message, title, options }: JsonObject, data: unknown): Answer {
  const given = asObject(data)[asString(id) ?? ""];
  const { selectedValue, selectedValues, freeformValue } = asObject(given);
  // A label is the value with a description after it, or the only readable form of the value.
  const readable = (value: unknown): unknown => {
    const label = asString(asObjects(options).find((option) => option.value === value)?.label);
    return typeof value === "string" && label?.startsWith(value) ? value : (label ?? value);
  };
  const chosen = [given, selectedValue, selectedValues].flat().filter((value) => value !== undefined);
  const question = asString(message) ?? asString(asObject(message).value) ?? asString(title) ?? "";
  return answerOf(question, [...chosen.map(readable), freeformValue]);
}

/**
 * The workbench writes a carousel to the log once, so an answer that comes later than that is missing from it.
 * Copilot Chat keeps each tool's result in the metadata of its own, which is where these come from.
 */
export function answersInResult({ toolCallRounds, toolCallResults }: JsonObject): Answer[] {
  return asObjects(toolCallRounds)
    .flatMap(({ toolCalls }) => asObjects(toolCalls))
    .filter(({ name }) => /ask_?questions$/i.test(asString(name) ?? ""))
    .flatMap((call) => {
      const [output] = asObjects(asObject(asObject(toolCallResults)[asString(call.id) ?? ""]).content);
      const given = asObject(parseObject(asString(output?.value))?.answers);
      return asObjects(parseObject(asString(call.arguments))?.questions).map(({ header, question }) => {
        const { selected, freeText } = asObject(given[asString(header) ?? ""]);
        return answerOf(asString(question) ?? "", [...asArray(selected), freeText]);
      });
    });
}
