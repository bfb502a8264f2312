// Takes an agent's message apart, so that a part of it can be quoted with no word changed.
import { oneLine, shorten } from "../../platform/text";
import { keepEnds } from "./pastes";

export interface Sentence {
  /** On one line. A block of code and a row of a table count as one sentence each. */
  readonly text: string;
  readonly kind: "prose" | "item" | "heading" | "code" | "row";
  /** Its place among the sentences of the message. */
  readonly index: number;
  /** The number of its paragraph. Blank lines part paragraphs. */
  readonly paragraph: number;
  /** What it cannot be understood without: the start of its list item, or the line that introduces its list. */
  readonly lead?: Sentence;
}

/** Of a longer message, only the two ends are read. */
const LONGEST_MESSAGE = 24_000;
const LONGEST_LINE = 2000;

const FENCE = /^\s{0,40}(?:```|~~~)/;
const LIST_MARK = /^(?:[-*+•]|\d{1,3}[.)]) /;
const HEADING = /^#{1,6} |^\*\*[^*]{1,80}\*\*[:：]?$/;
/** A rule, or the line under the head of a table. */
const DIVIDER = /^[-=*_|: ]+$/;
/** A list's number or a line's bold opening, which the segmenter takes for a whole sentence. */
const UNFINISHED = /^[-*#+ ]{0,10}(?:\d{1,3}\.)?[* ]{0,4}$/;

const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

export function sentencesOf(message: string): Sentence[] {
  const sentences: Sentence[] = [];
  let paragraph = 0;
  let introduction: Sentence | undefined;
  const add = (text: string, kind: Sentence["kind"], lead?: Sentence): Sentence => {
    const sentence = { text, kind, index: sentences.length, paragraph, lead };
    sentences.push(sentence);
    return sentence;
  };

  for (const line of linesOf(message)) {
    if (line === "") paragraph++;
    else if (FENCE.test(line)) add(line, "code", introduction);
    else if (DIVIDER.test(line)) continue;
    else if (line.startsWith("|")) add(line, "row", introduction);
    else if (HEADING.test(line)) introduction = add(line, "heading");
    else if (LIST_MARK.test(line)) {
      const [first = "", ...rest] = splitLine(line);
      const start = add(first, "item", introduction);
      for (const text of rest) add(text, "item", start);
    } else {
      const last = splitLine(line)
        .map((text) => add(text, "prose", introduction?.kind === "heading" ? introduction : undefined))
        .at(-1);
      if (last && introduces(last)) introduction = last;
      else if (introduction?.kind !== "heading") introduction = undefined;
    }
  }
  return sentences;
}

/** The lines without their indentation, and each block of code as one line. */
function linesOf(message: string): string[] {
  const lines: string[] = [];
  let code: string[] | undefined;
  for (const line of keepEnds(message, LONGEST_MESSAGE).split(/\r\n?|\n/)) {
    const isFence = FENCE.test(line);
    if (code) code.push(line);
    else if (isFence) code = [line];
    else lines.push(line);
    if (code && isFence && code.length > 1) {
      lines.push(code.join(" "));
      code = undefined;
    }
  }
  return [...lines, ...(code ? [code.join(" ")] : [])].map(oneLine);
}

function splitLine(line: string): string[] {
  const sentences: string[] = [];
  let open = "";
  for (const { segment } of segmenter.segment(shorten(line, LONGEST_LINE))) {
    open += segment;
    if (UNFINISHED.test(open) || isInsideMarks(open)) continue;
    sentences.push(open.trim());
    open = "";
  }
  return open ? [...sentences, open.trim()] : sentences;
}

function isInsideMarks(text: string): boolean {
  return ["`", "**"].some((mark) => text.split(mark).length % 2 === 0);
}

export function introduces({ text }: Pick<Sentence, "text">): boolean {
  return /[:：]\*{0,2}$/.test(text);
}

export function isQuestion({ text, kind }: Sentence): boolean {
  return (kind === "prose" || kind === "item" || kind === "heading") && /[?？][*_)）"”]{0,3}$/.test(text);
}

/** The sentences in their order, each once, with `…` wherever some are left out between them. */
export function joinSentences(sentences: Iterable<Sentence>): string {
  return [...new Map([...sentences].map((one) => [one.index, one])).values()]
    .sort((a, b) => a.index - b.index)
    .map(({ text, index }, at, all) => (at > 0 && all[at - 1]?.index !== index - 1 ? `… ${text}` : text))
    .join(" ");
}
