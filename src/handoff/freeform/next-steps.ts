import { type Block, isList } from "../../markdown/blocks";
import type { Leaf, MarkdownDocument } from "../../markdown/document";
import { linesOf } from "../../markdown/lines";
import { spanAt, textOf, trimSpan } from "../../markdown/spans";
import type { ParseOptions, SectionRole, Step } from "../handoff";
import { readLabel } from "../prd/label";
import { holdsNoWork, mayListSteps, namesNextSteps, rolesOf } from "./roles";
import type { FreeformSection } from "./sections";
import { isUnfilled, saysNothing } from "./step-marks";
import { listedSteps, readSteps, step, subheadingSteps } from "./steps";

/** Roles that rule out a heading whose other words only hint at open work. */
const RECORDS: readonly SectionRole[] = ["done", "decisions", "ruled-out", "standing-rules", "resume-prompt"];
const LABEL_LIMIT = 30;

/** The next steps, from the surest place that has any: a heading that names them, a label, a likely heading, checkboxes. */
export function findNextSteps(
  document: MarkdownDocument,
  sections: readonly FreeformSection[],
  options: ParseOptions,
): Step[] {
  const withRole = (role: SectionRole): FreeformSection[] => sections.filter(({ roles }) => roles.includes(role));
  const named = withRole("next-steps");
  const listedIn = (chosen: readonly FreeformSection[]): Step[] =>
    chosen.flatMap(({ node, continues }) => (continues ? subheadingSteps : listedSteps)(document, node));

  const explicit = named.filter(({ title }) => namesNextSteps(title));
  const stated = explicit.flatMap((section) =>
    section.continues ? listedIn([section]) : readSteps(document, section.node),
  );
  const listed = [...stated, ...listedIn(named.filter((section) => !explicit.includes(section)))];
  const steps = distinct(document, listed.length > 0 ? listed : named.flatMap(({ node }) => readSteps(document, node)));
  if (steps.length > 0) return distinct(document, [...urgentSteps(document, sections, options), ...steps]);
  if (listed.length > 0 || named.some(({ body }) => saysNothing(textOf(document.prose, body)))) return [];

  const isAside = ({ title, roles }: FreeformSection): boolean =>
    holdsNoWork(title) || roles.some((role) => RECORDS.includes(role));
  const likely = sections.filter((section) => mayListSteps(section.title) && !isAside(section));
  const newest = likely.reduce((entry, section) => (section.entry > entry ? section.entry : entry), "");
  const asides = sections
    .filter(({ title, roles }) => holdsNoWork(title) || roles.includes("ruled-out"))
    .map(({ body }) => body);
  const guessed = (found: readonly Step[]): Step[] => found.map((one) => ({ ...one, guessed: true }));
  const finders = [
    () => labelledSteps(document, options),
    () => introducedSteps(document, options),
    () => guessed(listedIn(likely.filter(({ entry }) => entry === "" || entry === newest))),
    () => guessed(uncheckedSteps(document)),
    () => guessed(listedIn(withRole("in-progress"))),
  ];
  for (const find of finders) {
    const found = distinct(document, find()).filter(({ span }) => !spanAt(asides, span.start));
    if (found.some(({ done }) => !done)) return found;
  }
  return [];
}

/** A `Next action:` above the list of steps, in a section about the present, comes before that list. */
function urgentSteps(document: MarkdownDocument, sections: readonly FreeformSection[], options: ParseOptions): Step[] {
  const list = sections.findIndex(({ roles }) => roles.includes("next-steps"));
  const above = sections
    .slice(0, list)
    .filter(({ roles }) => roles.includes("blockers") || roles.includes("in-progress"))
    .map(({ body }) => body);
  return above.length > 0 ? labelledSteps(document, options).filter(({ span }) => spanAt(above, span.start)) : [];
}

/** `Next: ship it` on a line or in a list item, or such a label over a nested list. */
function labelledSteps(document: MarkdownDocument, options: ParseOptions): Step[] {
  const { prose } = document;
  const inLeaf = (leaf: Leaf): Step[] =>
    linesOf(prose, leaf).flatMap((line) => {
      const label = readLabel(prose, line);
      if (!label || !namesSteps(label.name, options)) return [];
      const value = trimSpan(prose, { start: label.end, end: line.end });
      if (value.start >= value.end) return stepsOfList(document, leaf.items.at(-1)?.children.find(isList));
      // Bold words with no colon or dash only stress the start of a sentence.
      const isLabel = /[:：|–—-]/.test(prose.slice(line.start, label.end).replace(/^\s*[-*+] /, ""));
      return isLabel && !saysNothing(textOf(prose, value)) ? step(document, value, line) : [];
    });
  return document.leaves.filter(({ block }) => block.kind === "paragraph").flatMap(inLeaf);
}

/** The list under a paragraph whose last sentence is a label, as in `The import works. Still open:`. */
function introducedSteps(document: MarkdownDocument, options: ParseOptions): Step[] {
  return document.blocks.flatMap((block, index) => {
    const list = document.blocks[index + 1];
    if (block.kind !== "paragraph" || !list || !isList(list)) return [];
    const ending = document.prose.slice(Math.max(block.start, block.end - 2 * LABEL_LIMIT), block.end);
    const label = /(?:[.!]\s|。)([^.!。:：]+)[:：]$/.exec(ending.trimEnd())?.[1];
    return label && namesSteps(label, options) ? stepsOfList(document, list) : [];
  });
}

function namesSteps(label: string, { headingAliases }: ParseOptions): boolean {
  return label.length <= LABEL_LIMIT && rolesOf(label, headingAliases).includes("next-steps");
}

function stepsOfList(document: MarkdownDocument, list: Block | undefined): Step[] {
  return (list?.children ?? []).map((item) => step(document, item.children[0] ?? item, item));
}

function uncheckedSteps(document: MarkdownDocument): Step[] {
  return document.leaves.flatMap((leaf) => {
    const item = leaf.items.at(-1);
    return item?.content.start === leaf.start && document.prose.startsWith("[ ]", leaf.start)
      ? step(document, leaf, item)
      : [];
  });
}

/** Without repeats, and without the lines of a template. */
function distinct({ text }: MarkdownDocument, steps: readonly Step[]): Step[] {
  const seen = new Set<string>();
  return steps.filter(
    ({ title, titleSpan }) =>
      title !== "" && !isUnfilled(textOf(text, titleSpan)) && !seen.has(title) && seen.add(title),
  );
}
