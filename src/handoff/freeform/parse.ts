import type { MarkdownDocument } from "../../markdown/document";
import { plainText } from "../../markdown/inline";
import { linesOf } from "../../markdown/lines";
import { spansIn, textOf } from "../../markdown/spans";
import { countWords } from "../../markdown/words";
import type { Span } from "../../platform/text";
import type { HandoffHeader, Language, HandoffOutline, ParseOptions, SectionRole } from "../handoff";
import { readLabel } from "../prd/label";
import { findDate } from "./dates";
import { type Heading, headingTree, leadOf } from "./headings";
import { findNextSteps } from "./next-steps";
import { foldHeading, keywordPattern, rolesOf } from "./roles";
import { type FreeformSection, readSections } from "./sections";
import { isUnfilled } from "./step-marks";

const HEADER_REACH = 3000;
const SENTENCE_WORDS = 7;
const LONGEST_SUMMARY = 300;
const UPDATED = keywordPattern(
  "updat*|modified|atualiz*|actualiz*|mis* a jour|aktualisiert|^stand$|обновлен*|更新|업데이트|갱신|수정",
);
const DATED = keywordPattern(
  "date|created|written|generated|saved|timestamp|as of|^data|fecha|datum|дата|日期|时间|日付|日時|作成|날짜|작성|일시",
);
const BRANCH = keywordPattern(
  "^branch$|^current branch$|^git branch$|^branche$|^rama$|^分支$|^当前分支$|^ブランチ$|^브랜치$",
);
const SUMMARY_SOURCES: readonly SectionRole[] = ["summary", "current-state", "context", "in-progress"];

/** Reads a handoff that follows no format, by the keywords of its headings. */
export function parseFreeform(document: MarkdownDocument, options: ParseOptions): HandoffOutline {
  const tree = headingTree(document);
  const title = titleOf(tree);
  const sections = readSections(
    tree.flatMap((heading) => (heading === title ? heading.children : heading)),
    options,
  );
  return {
    language: languageOf(document.prose),
    title: title?.title ?? "",
    header: readHeader(document, title, sections),
    summary: summaryOf(document, title, sections),
    sections: sections.map(({ node, entry, ...section }) => section),
    steps: findNextSteps(document, sections, options),
  };
}

/** The one top heading, unless it is plainly a section. */
function titleOf(tree: readonly Heading[]): Heading | undefined {
  const [first, ...others] = tree.filter(({ level }) => level === 1);
  if (!first || others.some(({ title }) => findDate(title))) return undefined;
  return first.children.length === 0 && others.length === 0 && rolesOf(first.title).includes("next-steps")
    ? undefined
    : first;
}

function readHeader(
  { text }: MarkdownDocument,
  title: Heading | undefined,
  sections: readonly FreeformSection[],
): HandoffHeader {
  const labelled = linesOf(text, { start: 0, end: Math.min(text.length, HEADER_REACH) }).flatMap((line) => {
    const label = readLabel(text, { ...line, start: line.start + (text[line.start] === ">" ? 1 : 0) });
    return label ? { name: foldHeading(label.name), value: text.slice(label.end, line.end) } : [];
  });
  const dateUnder = (names: RegExp): string | undefined =>
    labelled.flatMap(({ name, value }) => (names.test(name) ? (findDate(value) ?? []) : []))[0];
  const stated = dateUnder(UPDATED) ?? dateUnder(DATED) ?? findDate(title?.title ?? "");
  const date = [
    stated,
    ...sections.map(({ entry, roles }) => (roles.includes("next-steps") ? findDate(entry) : undefined)),
  ]
    .filter(Boolean)
    .sort()
    .at(-1);
  const branch = /[\w./-]+/.exec(plainText(labelled.find(({ name }) => BRANCH.test(name))?.value ?? ""))?.[0];
  return { ...(date && { date }), ...(branch && { branch }) };
}

function summaryOf(
  document: MarkdownDocument,
  title: Heading | undefined,
  sections: readonly FreeformSection[],
): string {
  const bodies: Span[] = SUMMARY_SOURCES.flatMap((role) => sections.filter(({ roles }) => roles.includes(role))).map(
    ({ body }) => body,
  );
  const lead = title ? leadOf(title) : { start: 0, end: sections[0]?.heading.start ?? document.prose.length };
  return [...bodies, lead].map((body) => firstSentence(document, body)).find(Boolean) ?? title?.title ?? "";
}

/** Whole, however it is wrapped. A line such as `Branch: main` is passed over, and `Goal: …` gives what follows. */
function firstSentence({ prose, leaves }: MarkdownDocument, span: Span): string {
  for (const leaf of spansIn(leaves, span).filter(({ block }) => block.kind === "paragraph")) {
    let sentence = "";
    for (const line of linesOf(prose, leaf)) {
      const label = readLabel(prose, line);
      const value = plainText(textOf(prose, { start: label?.end ?? line.start, end: line.end }));
      const whole = plainText(textOf(prose, line).replace(/^[\s>]+/, ""));
      if (label && sentence) break;
      const isFact = label && !rolesOf(label.name).includes("summary") && countWords(value) < SENTENCE_WORDS;
      if (!sentence && (isFact || !/\p{L}/u.test(whole) || /[:：]$/.test(whole) || isUnfilled(whole))) continue;
      sentence = `${sentence} ${whole}`.trim();
      if (/[.!?。！？]$/.test(sentence) || sentence.length > LONGEST_SUMMARY) break;
    }
    if (sentence) return sentence;
  }
  return "";
}

/** The draft language nearest to the text, for what is written into or beside it. */
function languageOf(text: string): Language {
  const sample = text.slice(0, 5000).normalize("NFC");
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  if (count(/\p{sc=Han}/gu) > 10 && count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu) === 0) return "zh";
  return count(/ção|ções|não|\bfoi\b|\bcom\b |\buma\b|\bpassos?\b/gi) > count(/\bthe\b/gi) ? "pt" : "en";
}
