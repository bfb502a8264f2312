import { isList } from "../../markdown/blocks";
import type { Leaf, MarkdownDocument } from "../../markdown/document";
import { linesOf } from "../../markdown/lines";
import { textOf, trimSpan } from "../../markdown/spans";
import type { ParseOptions, SectionRole, Step } from "../handoff";
import { readLabel } from "../prd/label";
import { mayListSteps, rolesOf } from "./roles";
import type { FreeformSection } from "./sections";
import { saysNothing } from "./step-marks";
import { listedSteps, readSteps, step, subheadingSteps } from "./steps";

/** Roles that rule out a heading whose other words only hint at open work. */
const RECORDS: readonly SectionRole[] = ["done", "decisions", "ruled-out", "standing-rules"];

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

  if (named.length > 0) {
    const listed = listedIn(named);
    const steps = listed.length > 0 ? listed : named.flatMap(({ node }) => readSteps(document, node));
    if (steps.length > 0 || named.some(({ body }) => saysNothing(textOf(document.prose, body)))) return distinct(steps);
  }
  const likely = sections.filter(
    ({ title, roles }) => mayListSteps(title) && !roles.some((role) => RECORDS.includes(role)),
  );
  const newest = likely.reduce((entry, section) => (section.entry > entry ? section.entry : entry), "");
  const guesses = [
    () => labelledSteps(document, options),
    () => listedIn(likely.filter(({ entry }) => entry === "" || entry === newest)),
    () => uncheckedSteps(document),
    () => listedIn(withRole("in-progress")),
    () => listedIn(withRole("resume-prompt")),
  ];
  for (const guess of guesses) {
    const steps = guess();
    if (steps.some(({ done }) => !done)) return distinct(steps);
  }
  return [];
}

/** `Next: ship it` on a line or in a list item, or such a label over a nested list. */
function labelledSteps(document: MarkdownDocument, { headingAliases }: ParseOptions): Step[] {
  const { prose } = document;
  const inLeaf = (leaf: Leaf): Step[] =>
    linesOf(prose, leaf).flatMap((line) => {
      const label = readLabel(prose, line);
      if (!label || label.name.length > 30 || !rolesOf(label.name, headingAliases).includes("next-steps")) return [];
      const value = trimSpan(prose, { start: label.end, end: line.end });
      if (value.start < value.end) return saysNothing(textOf(prose, value)) ? [] : step(document, value, line);
      const nested = leaf.items.at(-1)?.children.find(isList)?.children ?? [];
      return nested.map((item) => step(document, item.children[0] ?? item, item));
    });
  return document.leaves.filter(({ block }) => block.kind === "paragraph").flatMap(inLeaf);
}

function uncheckedSteps(document: MarkdownDocument): Step[] {
  return document.leaves.flatMap((leaf) => {
    const item = leaf.items.at(-1);
    return item?.content.start === leaf.start && document.prose.startsWith("[ ]", leaf.start)
      ? step(document, leaf, item)
      : [];
  });
}

function distinct(steps: readonly Step[]): Step[] {
  const seen = new Set<string>();
  return steps.filter(({ title }) => title !== "" && !seen.has(title) && seen.add(title));
}
