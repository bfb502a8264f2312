import { asArray, asObject, asObjects, asString, type JsonObject, parseObject } from "../../platform/fields";
import { record, type Rollout, stamp } from "./rollout";

const NOTE = "user_note: ";
const REPLY_START = "<send_user_message_question_reply>";
const REPLY_END = "</send_user_message_question_reply>";

/** A call of `request_user_input`, which waits for its answers, or of `request_user_input_async`, which does not. */
export function ask(rollout: Rollout, call: string, input: JsonObject): void {
  const { state } = rollout;
  state.questions = state.questions.filter((question) => question.call !== call);
  for (const [index, question] of asObjects(input.questions).entries()) {
    const id = asString(question.id) ?? String(index);
    const text = asString(question.question) ?? asString(question.title) ?? "";
    state.questions.push({ call, id, text, at: stamp(rollout, `${call}/${id}/unanswered`) });
  }
}

/** The output of a call that waited. Questions that the user skipped stay open. */
export function takeAnswers(rollout: Rollout, call: string, output: () => string): void {
  const { state } = rollout;
  const asked = state.questions.filter((question) => question.call === call);
  const given = asked.length > 0 ? asObject(parseObject(output())?.answers) : {};
  for (const question of asked) {
    const all = asArray(asObject(given[question.id]).answers).flatMap((answer) => asString(answer) ?? []);
    if (all.length === 0) continue;
    const answers = all.filter((answer) => !answer.startsWith(NOTE));
    const notes = all.flatMap((answer) => (answer.startsWith(NOTE) ? answer.slice(NOTE.length) : []));
    const words = answers.length > 0 ? { answers, notes: notes.join("\n") || undefined } : { answers: notes };
    record(rollout, `${call}/${question.id}`, { kind: "answer", question: question.text, ...words });
    state.questions = state.questions.filter((other) => other !== question);
  }
}

/** Records the answers that a message wraps for calls that did not wait. Returns the rest of the message. */
export function takeReplies(rollout: Rollout, key: string, message: string): string {
  const start = message.indexOf(REPLY_START);
  const end = message.lastIndexOf(REPLY_END);
  if (start < 0 || end < start) return message;
  const replies = listIn(message.slice(start + REPLY_START.length, end)).map(asObject);
  if (replies.length === 0 || replies.some(({ answer }) => typeof answer !== "string")) return message;

  const { state } = rollout;
  for (const [index, reply] of replies.entries()) {
    const question = asString(reply.question) ?? "";
    record(rollout, `${key}/${index}`, { kind: "answer", question, answers: [asString(reply.answer) ?? ""] });
    state.questions = state.questions.filter(({ text }) => text !== question);
  }
  return (message.slice(0, start) + message.slice(end + REPLY_END.length)).trim();
}

/** The user has moved on, or the file ends. A question that did not wait can still get an answer of its own later. */
export function leaveUnanswered({ recorder, state }: Pick<Rollout, "recorder" | "state">): void {
  for (const { at, text } of state.questions.splice(0)) recorder.entry(at, { kind: "unanswered", question: text });
}

function listIn(json: string): readonly unknown[] {
  return [parseObject(`{"value":${json}}`)?.value ?? []].flat();
}
