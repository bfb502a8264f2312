import { replaceIds } from "../../../handoff/citations";
import type { FieldValue, Handoff, Step } from "../../../handoff/handoff";
import { textOf, textWithout } from "../../../markdown/spans";
import { foldLetters, lettersOf, wordsOf } from "../../../markdown/words";
import type { PlanItemFacts } from "../finding";
import { headingOrTop, stepLine } from "../places";
import type { Report, Rule } from "../rule";

interface Candidate {
  readonly step: Step;
  readonly index: number;
  /** The words of its first line, with a space at each end. */
  readonly line: string;
  readonly title: string;
}

export const planMismatch: Rule = {
  formats: ["prd"],
  check(handoff, { planItems = [] }) {
    const open = planItems.filter(({ done }) => !done);
    if (open.length === 0) return [];
    const matches = matchSteps(handoff, open);
    return open.flatMap((item): Report[] => {
      const match = matches.get(item);
      if (!match) return [{ code: "plan-mismatch", item, part: "missing", span: headingOrTop(handoff, "next-steps") }];
      const { step, index } = match;
      const renamed = !(hasId(item)(match) && hasTitle(item)(match));
      const reworded = (["doneWhen", "openDecision"] as const).filter(
        (field) => !repeats(handoff, step.fields[field], item[field] ?? ""),
      );
      return [...(renamed ? (["title"] as const) : []), ...reworded].map((part) => ({
        code: "plan-mismatch",
        item,
        part,
        step: index,
        span: part === "title" ? step.titleSpan : (step.fields[part]?.item ?? stepLine(handoff, step)),
      }));
    });
  },
};

/** Gives each item its own step: by id and title, then by either. */
function matchSteps(handoff: Handoff, items: readonly PlanItemFacts[]): Map<PlanItemFacts, Candidate> {
  const { prose } = handoff.markdown;
  const free = handoff.steps.map((step, index): Candidate => ({
    step,
    index,
    line: ` ${wordsOf(textOf(prose, stepLine(handoff, step)))} `,
    title: wording(textOf(prose, step.titleSpan)),
  }));
  const matches = new Map<PlanItemFacts, Candidate>();
  for (const tests of [[hasId, hasTitle], [hasTitle], [isNamedById]]) {
    for (const item of items.filter((candidate) => !matches.has(candidate))) {
      const passes = tests.map((test) => test(item));
      const position = free.findIndex((candidate) => passes.every((test) => test(candidate)));
      const [match] = position < 0 ? [] : free.splice(position, 1);
      if (match) matches.set(item, match);
    }
  }
  return matches;
}

function hasId({ id }: PlanItemFacts): (candidate: Candidate) => boolean {
  const words = wordsOf(id);
  return ({ line }) => !words || line.includes(` ${words} `);
}

/** A bare number also occurs as a step's own, so it names an item only at the start of the title. */
function isNamedById(item: PlanItemFacts): (candidate: Candidate) => boolean {
  return /\p{L}/u.test(item.id)
    ? hasId(item)
    : ({ step }) => `${wordsOf(step.title)} `.startsWith(`${wordsOf(item.id)} `);
}

/** After the title there may be only the id, citations and remarks in brackets. An item with none may be given any. */
function hasTitle(item: PlanItemFacts): (candidate: Candidate) => boolean {
  if (!item.title) return isNamedById(item);
  const wanted = wording(item.title);
  return ({ title }) => {
    const start = title.lastIndexOf(wanted);
    if (start < 0) return false;
    const rest = lettersOf(replaceIds(title.slice(start + wanted.length), () => "").replace(/\([^()]*\)/g, ""));
    return rest === "" || rest === lettersOf(item.id);
  };
}

/** Whether a field has the plan's words where a reader sees them, be that in a block quote. */
function repeats({ text, markdown }: Handoff, value: FieldValue | undefined, words: string): boolean {
  const visible = value ? textWithout(text, value.span, markdown.hidden) : "";
  return [visible, visible.replace(/^[ \t]{0,40}>/gm, "")].some((form) => wording(form).includes(wording(words)));
}

/** Signs and digits matter in a criterion. Spacing, case, accents, markup and the final stop do not. */
function wording(text: string): string {
  return foldLetters(text)
    .replace(/[\s\p{Cc}\u2400-\u241f\\*_`"'“”‘’]+/gu, "")
    .replace(/[.。]$/, "");
}
