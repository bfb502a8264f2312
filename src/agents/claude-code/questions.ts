import { asArray, asObject, asObjects, asString, type JsonObject } from "../../platform/fields";
import type { Said } from "./prompts";

/** Sent in the user's name when they leave the questions to talk instead. */
const LEFT_TO_TALK = /^The user (?:wants to clarify these questions|has indicated they have provided enough answers)/;
const NOTES_ONLY = "(notes only)";
const AFTER_ANSWERS = /"\. (?:You can now continue|Read the answers carefully)/;

export function questionsIn(input: JsonObject): string[] {
  return asObjects(input.questions).flatMap(({ question }) => asString(question) ?? []);
}

/** One entry for each question of a call, from the details stored with its result. */
export function answersIn(details: JsonObject, asked: readonly string[]): Said[] {
  const answers = new Map(Object.entries(asObject(details.answers)));
  const definitions = asObjects(details.questions);
  const questions = answers.size > 0 && definitions.length > 0 ? questionsIn(details) : asked;
  return [...new Set([...questions, ...answers.keys()])].map((question) => {
    const definition = asObject(definitions.find((candidate) => candidate.question === question));
    const notes = asString(asObject(asObject(details.annotations)[question]).notes) || undefined;
    return answerTo(question, choicesIn(answers.get(question), definition), notes);
  });
}

/** For a result stored without details, as some versions do in subagents: only the prose has the answers. */
export function answersInProse(prose: string, asked: readonly string[]): Said[] {
  const [body = ""] = prose.split(AFTER_ANSWERS, 1);
  const starts = asked.map((question) => body.indexOf(`"${question}"="`));
  return asked.map((question, index) => {
    const start = starts[index] ?? -1;
    const next = Math.min(...starts.filter((other) => other > start));
    const answer = start < 0 ? "" : body.slice(start + question.length + 4, next).replace(/", $/, "");
    return answerTo(question, answer ? [answer] : []);
  });
}

/** The answers given before the user left the questions, or undefined when the feedback is their own. */
export function answersBeforeLeaving(feedback: string, asked: readonly string[]): Said[] | undefined {
  if (!LEFT_TO_TALK.test(feedback)) return undefined;
  return asked.map((question) => {
    const [, rest = ""] = feedback.split(`- "${question}"\n  Answer: `, 2);
    const [answer] = rest.split('\n- "', 1);
    return answerTo(question, answer ? [answer] : []);
  });
}

export function answerTo(question: string, answers: readonly string[], notes?: string): Said {
  if (answers.length === 0 && !notes) return { kind: "unanswered", question };
  return { kind: "answer", question, answers, ...(notes && { notes }) };
}

/** Several choices are joined by commas, with quotes around one that holds a comma. What is left over is free text. */
function choicesIn(answer: unknown, definition: JsonObject): string[] {
  if (typeof answer !== "string") return asArray(answer).filter((choice) => typeof choice === "string");
  if (answer === NOTES_ONLY) return [];
  const labels = asObjects(definition.multiSelect === true && definition.options).flatMap(
    ({ label }) => asString(label) || [],
  );
  const spellings = labels
    .flatMap((label) => [label, `"${label}"`, JSON.stringify(label)].map((spelling) => ({ label, spelling })))
    .sort((a, b) => b.spelling.length - a.spelling.length);
  const choices = new Set<string>();
  let rest = answer;
  for (;;) {
    const next = spellings.find(({ spelling }) => rest === spelling || rest.startsWith(`${spelling}, `));
    if (!next || choices.has(next.label)) return rest ? [...choices, rest] : [...choices];
    choices.add(next.label);
    rest = rest.slice(next.spelling.length + 2);
  }
}
