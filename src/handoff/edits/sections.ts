import { type Block, entriesOf } from "../../markdown/blocks";
import { blocksIn } from "../../markdown/document";
import { lineEnd } from "../../markdown/lines";
import { openEndOf } from "../../markdown/open-end";
import { blankOut, textOf } from "../../markdown/spans";
import type { Span, TextEdit } from "../../platform/text";
import { isLonePlaceholder } from "../blanks";
import { BRIEF_ROLES, BRIEF_SECTIONS, BRIEF_TITLES } from "../brief/vocabulary";
import { type Handoff, type Section, type SectionRole, sectionsWithRole } from "../handoff";
import { type PrdSection, SECTION_TITLES } from "../prd/vocabulary";
import { PRD_SECTIONS } from "../../project/terms";
import { endOfTextBefore, insertAt, removeBlocks, replaceSpan } from "./splice";

/** Markdown blocks to add to a section. */
export type Additions = ReadonlyMap<PrdSection, readonly string[]>;

/** Appends to each section, in place of a lone placeholder, and creates those that are absent where they belong. */
export function addToSections(handoff: Handoff, additions: Additions): TextEdit[] {
  const wanted = PRD_SECTIONS.flatMap((role) => {
    const blocks = additions.get(role) ?? [];
    return blocks.length > 0 ? { role, markdown: joinBlocks(blocks), section: sectionsWithRole(handoff, role)[0] } : [];
  });
  // A new section may start where another's new text ends, and must come after it.
  return [
    ...wanted.flatMap(({ section, markdown }) => (section ? append(handoff, section, markdown) : [])),
    ...wanted.flatMap(({ section, role, markdown }) => (section ? [] : createSection(handoff, role, markdown))),
  ];
}

function joinBlocks(blocks: readonly string[]): string {
  return blocks.map((block, index) => (index === 0 ? "" : gapBetween(blocks[index - 1] ?? "", block)) + block).join("");
}

function gapBetween(above: string, below: string): string {
  return [/^- /, /^\d+\. /].some((marker) => marker.test(above) && marker.test(below)) ? "\n" : "\n\n";
}

function append(handoff: Handoff, section: Section, markdown: string): TextEdit {
  const { text, markdown: document } = handoff;
  const blocks = blocksIn(document, section.body);
  const [only, second] = entriesOf(blocks.filter((block) => !isAside(handoff, block)));
  if (only && !second && isLonePlaceholder(textOf(text, only.content))) return replaceSpan(only, markdown);
  const swallowedFrom = openEndOf(document)?.start ?? Infinity;
  const last = blocks.findLast(({ kind, start }) => kind !== "rule" && start < swallowedFrom);
  const gap = last ? gapBetween(textOf(text, last), markdown) : "\n\n";
  const offset = lineEnd(text, (last ?? section.heading).end);
  // A rule right under a paragraph would make it a heading.
  const touchesRule = /^\r?\n[-=]/.test(text.slice(offset, offset + 3));
  return insertAt(offset, gap + markdown + (touchesRule ? "\n" : ""));
}

/** A comment or a rule: not content. */
export function isAside({ markdown }: Handoff, block: Block): boolean {
  return block.kind === "rule" || (block.kind === "html" && textOf(markdown.prose, block).trim() === "");
}

export function createSection(handoff: Handoff, role: PrdSection, markdown: string): TextEdit {
  const { text, sections, language, format } = handoff;
  const order: readonly (SectionRole | undefined)[] =
    format === "brief" ? BRIEF_SECTIONS.map((key) => BRIEF_ROLES[key]) : PRD_SECTIONS;
  const rank = (other: SectionRole | undefined): number => (other ? order.indexOf(other) : -1);
  const next = sections.find(
    ({ roles }) => rank(roles[0]) > (order.includes(role) ? rank(role) : rank("standing-rules")),
  );
  const limit = next?.heading.start ?? openEndOf(handoff.markdown)?.start ?? text.length;
  const marks = /^#+/.exec(sections[0] ? textOf(text, sections[0].heading) : "")?.[0] ?? "##";
  const briefKey = format === "brief" ? BRIEF_SECTIONS.find((key) => BRIEF_ROLES[key] === role) : undefined;
  const title = briefKey ? BRIEF_TITLES[language][briefKey] : SECTION_TITLES[language][role];
  return insertAt(endOfTextBefore(text, limit), `\n\n${marks} ${title}\n\n${markdown}`);
}

/** These exist only to hold their entries. */
const TRANSIENT: readonly SectionRole[] = ["unfiled", "carried-over", "waived"];

/** Removes blocks, and with them a Not Yet Filed, Carried Over or Waived that is left empty and gains nothing. */
export function removeEntries(
  handoff: Handoff,
  entries: readonly Span[],
  additions: Additions = new Map(),
): TextEdit[] {
  if (entries.length === 0) return [];
  const { text } = handoff;
  const gaining = new Set<SectionRole>([...additions].flatMap(([role, blocks]) => (blocks.length > 0 ? role : [])));
  const emptied = handoff.sections.filter(({ roles, body }) => {
    if (!roles.some((role) => TRANSIENT.includes(role) && !gaining.has(role))) return false;
    const removed = entries.filter(({ start }) => start >= body.start && start < body.end);
    const asides = blocksIn(handoff.markdown, body).filter((block) => isAside(handoff, block));
    return removed.length > 0 && textOf(blankOut(text, [...removed, ...asides]), body).trim() === "";
  });
  const whole = emptied.map(({ heading, body }) => ({ start: heading.start, end: endOfTextBefore(text, body.end) }));
  return removeBlocks(text, [...entries, ...whole]);
}
