import { blocksIn } from "../../markdown/document";
import { closeOpenEnd } from "../../markdown/open-end";
import { textOf } from "../../markdown/spans";
import { applyEdits, type Span } from "../../platform/text";
import type { Handoff, HandoffHeader, Language, Section, Step } from "../handoff";
import { writeHeader } from "../prd/header";
import { inlineText } from "../prd/inline-text";
import { PRD_SECTIONS, PRD_TITLE, type PrdSection, SECTION_TITLES } from "../prd/vocabulary";
import { writeStep } from "../prd/write-step";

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
    .forEach((step, index) => add("next-steps", stepOf(step, index + 1, language)));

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

function stepOf({ title }: Step, number: number, language: Language): string {
  return writeStep(number, { title: inlineText(title), fields: { action: inlineText(title) } }, language);
}
