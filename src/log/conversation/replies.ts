// "Yes please" and "2" mean nothing alone. This finds what such a reply answers, and tells the ones that decide nothing.
import { countWords, foldLetters, wordsOf } from "../../markdown/words";
import { shorten } from "../../platform/text";
import { cues } from "./cues";
import { introduces, isQuestion, joinSentences, type Sentence, sentencesOf } from "./sentences";

/** Up to this many words, a reply leans on what came before it even if that was no question. */
const SHORT_REPLY = 5;
/** Up to this many, it is read with the question before it. */
const BRIEF_REPLY = 16;
const LONGEST_QUESTION = 320;
const LONGEST_OPTION = 130;
const MOST_OPTIONS = 12;
/** A question further from the end of a message is a rhetorical one. */
const CLOSING_PARAGRAPHS = 3;

const VERDICT =
  /^(?:(?:y(?:es|eah?|ep|up)|no(?:pe)?|nah|ok(?:ay)?|sure|agreed|both|neither|sim|nao|pode)\b|[好是对不])/;
const NUMBERED =
  /^[-*#\s]{0,8}(?:(?:item|option|question|q|opcao|pergunta|方案|选项|问题) ?)?(\d{1,2}|[a-f])(?:[.):：、](?!\d)|\*\*| [-—–] )/;
const PICK = /(?:^|\b(?:option|opcao) |方案|选项)([a-f])(?![\w' ])|(?<![\w#.-])(\d)(?![\w%]|\.\d)/g;
const PROPOSAL = cues(
  "i(?:'d| would| can| could)|we (?:can|could|should)|suggest|recommend|propose|options?|let me know|if you (?:want|like|agree)|" +
    "posso|podemos|sugiro|recomendo|se quiser",
  "建议|可以|如果你|方案",
);

const COURTESIES =
  "ok|okay|k|great|good|nice|cool|perfect|awesome|excellent|lgtm|looks good|thanks|thank you|thx|ty|cheers|hi|hello|please|pls|" +
  "now|and|then|it|this|that|them|the|all|changes|again|" +
  "obrigad[oa]|valeu|beleza|otimo|perfeito|por favor|e|isso|好的?|谢谢|多谢|你好|请|并|一下|吧";
const CHORES =
  "commit|push|continue|go on|keep going|carry on|proceed|resume|retry|try again|next|" +
  "continua|continuar|segue|prossiga|commita|继续|提交|推送|重试";
const ROUTINE_WORD = new RegExp(`(?:${CHORES}|${COURTESIES})(?![a-z])`, "g");

/** Words of a reply, with two Chinese or Japanese characters counted as one. */
function lengthOf(reply: string): number {
  const start = reply.slice(0, 400);
  return Math.max(start.trim().split(/\s+/).length, /[\u3040-\u9fff]/.test(start) ? countWords(start) / 2 : 0);
}

/** The question, choices or proposal in the agent's message that a reply needs in order to be understood. */
export function contextOfReply(reply: string, message: string): string | undefined {
  const length = lengthOf(reply);
  const start = foldLetters(reply.slice(0, 4000)).trimStart();
  if (length > BRIEF_REPLY && !VERDICT.test(start) && !NUMBERED.test(start)) return undefined;

  const sentences = sentencesOf(message);
  const question = closingQuestion(sentences);
  const named = numbersIn(start, length);
  const asksAnything = question.length > 0 || sentences.some(isQuestion) || length <= SHORT_REPLY;
  const options = asksAnything ? optionsNamed(sentences, named) : [];
  if (options.length > 0)
    return joinSentences([...options, ...question.filter((one) => one.kind === "prose" && isQuestion(one))]);
  if (question.length > 0) return joinSentences(question);
  const leansOnIt = length <= SHORT_REPLY || (length <= BRIEF_REPLY && VERDICT.test(start));
  return leansOnIt ? joinSentences(lastThatFit(sentences)) || undefined : undefined;
}

/** The question that a message ends on, with the sentences before it that say what "that" or "it" is. */
export function closingQuestionOf(message: string): string | undefined {
  return joinSentences(closingQuestion(sentencesOf(message))) || undefined;
}

function closingQuestion(sentences: readonly Sentence[]): Sentence[] {
  const paragraphs = [...new Set(sentences.map(({ paragraph }) => paragraph))].slice(-CLOSING_PARAGRAPHS);
  const last = sentences.findLast((one) => isQuestion(one) && one.kind !== "heading");
  if (!last || !paragraphs.includes(last.paragraph)) return [];
  const own = sentences.filter(({ paragraph, index }) => paragraph === last.paragraph && index <= last.index);
  const isSelfContained = joinSentences(own).length > LONGEST_QUESTION / 4;
  const asked = lastThatFit(isSelfContained ? own : sentences.slice(0, last.index + 1));
  const choices = sentences.filter(
    ({ index, kind, lead }) => index > last.index && kind === "item" && lead?.kind !== "item",
  );
  return [...asked, ...choices.slice(0, MOST_OPTIONS).map(asOption)];
}

/** The last sentence, and as many before it as there is room for. */
function lastThatFit(sentences: readonly Sentence[]): Sentence[] {
  const kept: Sentence[] = [];
  let room = LONGEST_QUESTION;
  for (const sentence of sentences.toReversed()) {
    if (kept.length > 0 && sentence.text.length > room) break;
    kept.unshift({ ...sentence, text: shorten(sentence.text, 2 * LONGEST_QUESTION) });
    room -= sentence.text.length;
  }
  return kept;
}

/** The numbers that a reply's lines open with, or those that a brief reply mentions. */
function numbersIn(reply: string, length: number): string[] {
  if (NUMBERED.test(reply)) return reply.split("\n").flatMap((line) => NUMBERED.exec(line)?.[1] ?? []);
  return length > BRIEF_REPLY ? [] : [...reply.matchAll(PICK)].flatMap(([, letter, digit]) => letter ?? digit ?? []);
}

/** The entries with those numbers, from the last list in the message that has them all. */
function optionsNamed(sentences: readonly Sentence[], numbers: readonly string[]): Sentence[] {
  const lists: Map<string, Sentence>[] = [];
  for (const sentence of sentences) {
    const number = sentence.kind === "code" ? undefined : NUMBERED.exec(foldLetters(sentence.text))?.[1];
    if (number === undefined) continue;
    const current = lists.at(-1);
    if (current && !current.has(number)) current.set(number, sentence);
    else lists.push(new Map([[number, sentence]]));
  }
  const list = lists.findLast((entries) => entries.size > 1 && numbers.every((number) => entries.has(number)));
  return [...new Set(numbers)].slice(0, MOST_OPTIONS).flatMap((number) => {
    const entry = list?.get(number);
    if (!entry) return [];
    const following = sentences.slice(entry.index + 1, entry.index + 4);
    const end = following.findIndex(({ text }) => NUMBERED.test(foldLetters(text)));
    const own = end < 0 ? following.filter(({ paragraph }) => paragraph === entry.paragraph) : following.slice(0, end);
    const question = isQuestion(entry) ? undefined : own.find(isQuestion);
    const detail = question ?? (introduces(entry) ? own[0] : undefined);
    return [asOption(entry), ...(detail ? [isQuestion(detail) ? detail : asOption(detail)] : [])];
  });
}

function asOption(sentence: Sentence): Sentence {
  return isQuestion(sentence) ? sentence : { ...sentence, text: shorten(sentence.text, LONGEST_OPTION) };
}

/**
 * Whether a reply only thanks, or asks for a chore such as a commit, and so leaves nothing to hand on. After a question
 * or a proposal even "ok" or "continue" decides something, and "yes" always does.
 */
export function isRoutineReply(reply: string, message: string): boolean {
  if (reply.length > 60 || lengthOf(reply) > SHORT_REPLY || /[?？]/.test(reply)) return false;
  const words = wordsOf(reply);
  if (words === "" || words.replace(ROUTINE_WORD, "").trim() !== "") return false;
  const sentences = sentencesOf(message);
  if (closingQuestion(sentences).length > 0) return false;
  const isChore = /commit|push|提交|推送/.test(words);
  return isChore || !PROPOSAL.test(foldLetters(joinSentences(lastThatFit(sentences))).replaceAll("’", "'"));
}
