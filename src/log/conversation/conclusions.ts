// Picks from the agent's messages what a successor needs. It goes by wording, and every word that it gives is quoted.
import { countWords, foldLetters } from "../../markdown/words";
import { oneLine, shorten } from "../../platform/text";
import { cues } from "./cues";
import { introduces, isQuestion, joinSentences, type Sentence, sentencesOf } from "./sentences";

/** A sentence that gives a cause, a verdict or a limit. */
const FINDING = cues(
  "root cause|caused? by|the (?:real |actual )?(?:cause|culprit|problem|issue|bug|fix|reason|answer)|because|" +
    "turns out|found|confirmed|rules? out|instead|doesn't|didn't|can't|cannot|won't|never|not yet|still|remain(?:s|ing)|" +
    "fails?|failing|wrong|workaround|recommend|caveat|gotcha|" +
    "causa|porque|o problema|a solucao|descobri|encontrei|confirmei|em vez|ainda|falha|nao funciona",
  "原因|根因|因为|问题在|问题是|发现|确认|解决|修复|仍然|失败|不能|无法|建议",
);
const ANNOUNCEMENT =
  /^(?:(?:ok|okay|now|next|first|then|so|agora|primeiro|depois)[,:]? ){0,2}(?:let me(?! know)|let's|i'll|i will|i'm going to|i am going to|i need to|vou|vamos|deixa eu|deixe-me)\b|^(?:现在|接下来|下一步|首先)?[，,]?(?:让我|我来|我将|我会|我先)/;
const NEXT_STEPS = cues(
  "next steps?|next up|remaining|still to do|left to do|to-?do|proximos? passos?|falta|pendente",
  "下一步|后续步骤|待办|剩余",
);
const PLEASANTRY =
  /^(?:(?:good|great|excellent|fair|perfect|nice)\b|you'?re (?:absolutely |totally )?right|that's a (?:really |very )?(?:good|great|fair)|boa (?:pergunta|ideia)|好问题|你说得对)/;

/** Nobody announces a tool call at more than this length. */
const LONGEST_LEAD_IN = 400;
const FEWEST_WORDS = 4;
const LONGEST_PLEASANTRY = 8;

const folded = ({ text }: Sentence): string => foldLetters(text).replaceAll("’", "'");

function announces(sentence: Sentence): boolean {
  return sentence.kind === "prose" && ANNOUNCEMENT.test(folded(sentence));
}

function isPleasantry(sentence: Sentence): boolean {
  return PLEASANTRY.test(folded(sentence)) && countWords(sentence.text) <= LONGEST_PLEASANTRY;
}

/** A drawing means nothing once it is on one line. */
function isDrawing({ kind, text }: Sentence): boolean {
  return kind === "code" && /[\u2500-\u257f]/.test(text);
}

/** Whether a message says more than what the agent is about to do. */
export function concludes(message: string): boolean {
  if (message.length > LONGEST_LEAD_IN) return true;
  const told = sentencesOf(message).filter(
    (sentence, index, all) =>
      !announces(sentence) && !isPleasantry(sentence) && !(index === all.length - 1 && introduces(sentence)),
  );
  return countWords(joinSentences(told), FEWEST_WORDS) >= FEWEST_WORDS;
}

/** A remark on the way to a tool call. It may tell something, but less than a message that stands by itself. */
export function leadsIntoCall(message: string): boolean {
  return message.length <= LONGEST_LEAD_IN && introduces({ text: message.trimEnd() });
}

/** How many of a message's sentences give a cause, a verdict or a limit. */
export function countFindings(message: string): number {
  return sentencesOf(message).filter((sentence) => sentence.kind !== "code" && FINDING.test(folded(sentence))).length;
}

/**
 * The most telling sentences of a message that fit in `limit` characters, on one line, with `…` where it is cut.
 * Sentences that `shownElsewhere` holds are left out.
 */
export function gistOfMessage(message: string, limit: number, shownElsewhere: string = ""): string {
  const all = sentencesOf(message);
  const sentences = all.filter((one) => !isPleasantry(one) && !isDrawing(one) && !shownElsewhere.includes(one.text));
  const chosen = new Set<Sentence>();
  let room = limit;
  const ranked = byWorth(sentences);
  for (const sentence of ranked) {
    const needed = withLeads(sentence).filter((one) => !chosen.has(one) && sentences.includes(one));
    const size = needed.reduce((sum, { text }) => sum + text.length + " … ".length, 0);
    if (size > room) continue;
    for (const one of needed) chosen.add(one);
    room -= size;
  }
  // A line that introduces something says nothing without it.
  for (const one of [...chosen].sort((a, b) => b.index - a.index)) {
    const next = all[one.index + 1];
    const isKeptFor = [...chosen].some((other) => other === next || other.lead === one);
    if ((one.kind === "heading" || introduces(one)) && !isKeptFor) chosen.delete(one);
  }
  if (chosen.size === 0) return shorten(ranked[0]?.text ?? "", limit);
  const isCut = sentences.slice(-1).some((last) => !chosen.has(last));
  return joinSentences(chosen) + (isCut ? " …" : "");
}

function withLeads(sentence: Sentence): Sentence[] {
  return sentence.lead ? [...withLeads(sentence.lead), sentence] : [sentence];
}

/** Agents put the answer first and the verdict last, and mark the names that matter as code. */
function byWorth(sentences: readonly Sentence[]): Sentence[] {
  const told = sentences.filter((one) => one.kind === "prose" && !announces(one) && !isQuestion(one));
  const worth = (sentence: Sentence): number => {
    const { text, kind } = sentence;
    if (kind === "code" || kind === "row" || kind === "heading") return -2;
    if (announces(sentence)) return -1;
    const place = [told[0], told[1], told.at(-1)].indexOf(sentence);
    const names = Math.floor(text.split("`").length / 2);
    return (
      ([6, 3, 2][place] ?? 0) +
      (FINDING.test(folded(sentence)) ? 3 : 0) +
      Math.min(names, 2) +
      (text.includes("**") ? 1 : 0)
    );
  };
  return sentences
    .map((sentence) => ({ sentence, worth: worth(sentence) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ sentence }) => sentence);
}

/** What the agent says at the end of a message that it will do next: a list of next steps, or a last "Let me…". */
export function intentionOf(message: string, limit: number): string | undefined {
  const sentences = sentencesOf(message);
  const heading = sentences.findLast(
    (one) => (one.kind === "heading" || introduces(one)) && countWords(one.text) <= 6 && NEXT_STEPS.test(folded(one)),
  );
  const listed = sentences.filter((one) => heading && withLeads(one).includes(heading) && !isQuestion(one));
  const lastParagraph = sentences.filter(({ paragraph }) => paragraph === sentences.at(-1)?.paragraph);
  const from = lastParagraph.findIndex(announces);
  const said = listed.length > 1 ? listed : from < 0 ? [] : lastParagraph.slice(from).filter((one) => !isQuestion(one));
  return said.length > 0 ? shorten(oneLine(joinSentences(said)), limit) : undefined;
}
