import { blocksIn } from "../../markdown/document";
import { plainText } from "../../markdown/inline";
import { closeOpenEnd } from "../../markdown/open-end";
import { textOf } from "../../markdown/spans";
import { applyEdits, shorten, type Span, withLf } from "../../platform/text";
import { typeInto } from "../edits/step-typing";
import type { Handoff, HandoffHeader, Language, Section, Step } from "../handoff";
import { parseHandoff } from "../parse";
import { writeHeader } from "../prd/header";
import { inlineText } from "../prd/inline-text";
import { PRD_TITLE, type PrdSection, SECTION_TITLES } from "../prd/vocabulary";
import { PRD_SECTIONS } from "../../project/terms";
import { writeStep } from "../prd/write-step";

const LONGEST_TITLE = 120;
const DONE_WHEN =
  /(?:^ {0,8}[-*+] )?[*_]{0,2}(?:done when|pronto quando|完成标准|完成条件)[*_]{0,2} ?[:：][*_]{0,2}(.*)/im;

/**
 * A PRD that holds every word of a handoff in another format. Each section goes, under its own title, to the PRD section
 * of its role, or to Extra Context. Open steps become PRD steps too, with placeholders for the fields that they lack.
 */
export function convertToPrd(handoff: Handoff, header: HandoffHeader, language: Language): string {
  const placed = new Map<PrdSection, string[]>();
  const add = (section: PrdSection, text: string): void => {
    if (text.trim()) placed.set(section, [...(placed.get(section) ?? []), text.trim()]);
  };

  const { text, markdown } = handoff;
  const { frontMatter } = markdown;
  if (frontMatter) add("extra", `~~~~yaml\n${textOf(text, frontMatter)}\n~~~~`);
  let place: PrdSection = "extra";
  let start = frontMatter?.end ?? 0;
  for (const section of handoff.sections.filter(({ heading }) => heading.start < heading.end)) {
    add(place, demoted(handoff, { start, end: section.heading.start }));
    place = placeOf(section);
    start = section.heading.start;
  }
  add(place, demoted(handoff, { start, end: text.length }));

  if (!placed.has("summary")) add("summary", inlineText(handoff.summary));
  handoff.steps
    .filter(({ done }) => !done)
    .forEach((step, index) => add("next-steps", stepOf(handoff, step, index + 1, language)));

  const sections = PRD_SECTIONS.filter(
    (section) => placed.has(section) || section === "summary" || section === "next-steps",
  ).map((section) => [`## ${SECTION_TITLES[language][section]}`, ...(placed.get(section) ?? [])].join("\n\n"));
  return `${[`# ${PRD_TITLE}\n${writeHeader(header)}`, ...sections].join("\n\n").replaceAll("\r\n", "\n")}\n`;
}

/** The list of next steps is kept as written in Extra Context, as its prose and finished items are no PRD steps. */
function placeOf({ roles }: Section): PrdSection {
  if (roles.includes("next-steps")) return "extra";
  if (roles.includes("current-state") || roles.includes("blockers")) return "in-progress";
  return PRD_SECTIONS.find((section) => roles.includes(section)) ?? "extra";
}

/** The text with its headings below the PRD's own, and whatever the file left open closed. */
function demoted({ text, markdown }: Handoff, span: Span): string {
  const edits = blocksIn(markdown, span)
    .filter(({ kind }) => kind === "heading")
    .map(({ start, end, level, content }) => ({
      start: start - span.start,
      end: end - span.start,
      text: `${"#".repeat(Math.min(6, Math.max(3, level + 1)))} ${textOf(text, content)}`,
    }));
  return closeOpenEnd(applyEdits(textOf(text, span), edits).trimEnd());
}

/** The whole item is the Action, apart from a "Done when" of its own. */
function stepOf({ text }: Handoff, { span, titleSpan, title }: Step, number: number, language: Language): string {
  const start = Math.max(span.start, titleSpan.start);
  const [first = "", ...below] = withLf(text.slice(start, Math.max(span.end, titleSpan.end))).split("\n");
  const indent = Math.min(...below.map((line) => (line.trim() ? line.search(/\S/) : Infinity)));
  const item = [first, ...below.map((line) => line.slice(indent))].join("\n");
  const goal = DONE_WHEN.exec(item);
  const action = goal ? item.slice(0, goal.index).trimEnd() + item.slice(goal.index + goal[0].length) : item;
  const [line = ""] = action.trim().split("\n", 1);
  // The line as written keeps its code and links. One with a checkbox or a table's other cells is no title.
  const heading =
    line &&
    title.startsWith(
      plainText(line)
        .slice(0, LONGEST_TITLE)
        .replace(/[:：]$/, ""),
    )
      ? line
      : inlineText(title);
  const fields = {
    title: heading.length > LONGEST_TITLE ? inlineText(shorten(plainText(heading), LONGEST_TITLE)) : heading,
    action,
    doneWhen: goal?.[1] ?? "",
  };

  const lead = `# ${PRD_TITLE}\n\n## ${SECTION_TITLES[language]["next-steps"]}\n\n`;
  let prd = lead + writeStep(number, { title: inlineText(title) }, language);
  for (const part of ["title", "action", "doneWhen"] as const)
    if (fields[part].trim()) prd = applyEdits(prd, typeInto(parseHandoff(prd), 0, part, fields[part]));
  return prd.slice(lead.length);
}
