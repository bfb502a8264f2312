import { isFilled, isLonePlaceholder } from "../../handoff/blanks";
import { replaceIds } from "../../handoff/citations";
import { addToSections } from "../../handoff/edits/sections";
import { type Handoff, type Language, type SectionRole, type Step, STEP_FIELDS } from "../../handoff/handoff";
import { inlineText } from "../../handoff/prd/inline-text";
import { quoteText } from "../../handoff/prd/quote";
import { lineEnd } from "../../markdown/lines";
import { textOf } from "../../markdown/spans";
import { wordsOf } from "../../markdown/words";
import { oneLine } from "../../platform/text";
import { type Plan, type PlanItem, stepTitleOf } from "../../project/plans/plan";
import { redact } from "../../secrets/redact";
import { carriedEntries } from "../edit/carried";
import type { StepVerdict } from "../resume/step-status";
import { code } from "./block";
import { type Excerpt, excerptsOf, type Source, writtenEntries } from "./excerpt";
import { fill, PHRASES } from "./phrases";
import { revise } from "./revise";

const STANDING = ["standing-rules", "ruled-out"] as const;
const LISTED_EVIDENCE = 5;
const ARCHIVE_LINK = /\]\((?:\.\/)?ata\/history\//;

/** The handoff that a new session's PRD inherits from. */
export interface Inheritance extends Source {
  /** Its open steps, compared with the project as it is now. */
  readonly steps: readonly (StepVerdict & { readonly step: Step })[];
  /** Its copy in the archive, from the folder of the new PRD. */
  readonly archiveLink: string;
}

/** An entry without its ids and list marker: the same rule has other ids in another handoff. */
function wording(entry: string): string {
  return oneLine(replaceIds(entry, () => "")).replace(/^(?:[-*+]|\d{1,9}[.)]|#{1,6}) /, "");
}

/** A save offered it, and nobody has made it their own by taking the mark off. */
function isSuggestion(entry: string): boolean {
  return Object.values(PHRASES).some(({ suggestion }) => entry.startsWith(`- ${suggestion}`));
}

/** Copies the standing rules and dead ends that the PRD does not have yet, word for word. */
export function inheritStanding(prd: Handoff, source: Source): Handoff {
  const excerpt = excerptsOf(source, 3);
  const additions = STANDING.map((role) => {
    const own = new Set(writtenEntries(prd, role).map((block) => wording(textOf(prd.text, block))));
    const entries = new Set(
      writtenEntries(source.handoff, role)
        .map(excerpt)
        .filter((entry) => !isSuggestion(entry)),
    );
    return [role, [...entries].filter((entry) => !own.has(wording(entry)))] as const;
  });
  return revise(prd, addToSections(prd, new Map(additions)));
}

/** Offers the source's open steps, decisions, findings and unfiled quotes. What it only carried itself becomes a count. */
export function carryOver(prd: Handoff, source: Inheritance, plans: readonly Plan[]): Handoff {
  const phrases = PHRASES[prd.language];
  const excerpt = excerptsOf(source, 4);
  const planItems = plans.flatMap(({ items }) => items);
  const entries = (role: SectionRole): string[] => writtenEntries(source.handoff, role).map(excerpt);
  const groups = {
    "next-steps": source.steps
      .filter(({ step }) => !planItems.some((item) => standsFor(step, item)) && !isLonePlaceholder(step.title))
      .map((verdict) => carriedStep(source, verdict, prd.language)),
    decisions: entries("decisions"),
    "ruled-out": entries("ruled-out").filter(isSuggestion),
    findings: entries("findings").filter((entry) =>
      Object.values(PHRASES).every(({ findingsLead }) => entry !== findingsLead),
    ),
    unfiled: entries("unfiled"),
  };
  const blocks = [
    ...fadedNote(source, excerpt, prd.language),
    ...(Object.keys(groups) as (keyof typeof groups)[]).flatMap((role) =>
      groups[role].length > 0 ? [`### ${phrases.carried[role]}`, ...groups[role]] : [],
    ),
  ];
  if (blocks.length === 0) return prd;
  const hint = `<!-- ${fill(phrases.carriedHint, source.archiveLink)} -->`;
  return revise(prd, addToSections(prd, new Map([["carried-over", [hint, ...blocks]]])));
}

/** The plan file knows better than an old handoff whether such a step is still open. */
function standsFor(step: Step, item: PlanItem): boolean {
  const title = wordsOf(replaceIds(step.title, () => ""));
  if (!item.title) return `${title} `.startsWith(`${wordsOf(item.id)} `);
  return title === wordsOf(item.title) || ` ${title} `.includes(` ${wordsOf(stepTitleOf(item))} `);
}

function fadedNote({ handoff, archiveLink }: Inheritance, excerpt: Excerpt, language: Language): string[] {
  const entries = carriedEntries(handoff);
  const notes = entries.filter(({ span, group }) => !group && ARCHIVE_LINK.test(textOf(handoff.text, span)));
  const count = entries.length - notes.length;
  // The archived handoff has its own note, so one link leads back along the whole chain.
  return count > 0 ? [fill(PHRASES[language].faded, count, archiveLink)] : notes.map(({ span }) => excerpt(span));
}

function carriedStep(source: Inheritance, verdict: Inheritance["steps"][number], language: Language): string {
  const { handoff } = source;
  const { step, status, evidence } = verdict;
  const phrases = PHRASES[language];
  const files = evidence.flatMap((found) => (found.kind === "file" ? code(found.path) : [])).slice(0, LISTED_EVIDENCE);
  const why = [phrases.statuses[status], files.join(", ")].filter(Boolean).join(": ");
  const statusLine = `- **${phrases.status}:** ${status} (${why})`;
  const written = textOf(handoff.text, step.span);
  if (handoff.format !== "prd" || !written.startsWith("#")) {
    const says =
      wordsOf(wording(written)) === wordsOf(step.title)
        ? []
        : [quoteText("-", redact(replaceIds(written, () => "")), Infinity)];
    return [`#### ${inlineText(redact(step.title))}`, statusLine, ...says].join("\n");
  }
  const excerpt = excerptsOf(source, 5);
  const titleEnd = Math.min(lineEnd(handoff.text, step.span.start), step.span.end);
  const unwritten = STEP_FIELDS.flatMap((field) => {
    const value = step.fields[field];
    return value && !isFilled(handoff, field, value) ? excerpt(value.item) : [];
  });
  const body = excerpt({ start: titleEnd, end: step.span.end })
    .split("\n")
    .filter((line) => !unwritten.includes(line) && !isLonePlaceholder(line));
  const rest = body.join("\n").trim();
  const title = excerpt({ start: step.titleSpan.start, end: titleEnd });
  return `#### ${title}\n${statusLine}${rest && (rest.startsWith("- ") ? "\n" : "\n\n")}${rest}`;
}
