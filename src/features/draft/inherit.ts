import { isFilled, isLonePlaceholder } from "../../handoff/blanks";
import { replaceIds } from "../../handoff/citations";
import { addToSections } from "../../handoff/edits/sections";
import { type Handoff, type Language, type SectionRole, type Step, STEP_FIELDS } from "../../handoff/handoff";
import { inlineText } from "../../handoff/prd/inline-text";
import { quoteText } from "../../handoff/prd/quote";
import { RULE } from "../../log/conversation/cues";
import { lineEnd } from "../../markdown/lines";
import { textOf } from "../../markdown/spans";
import { foldLetters, wordsOf } from "../../markdown/words";
import { oneLine } from "../../platform/text";
import { type Plan, type PlanItem, stepTitleOf } from "../../project/plans/plan";
import { redact } from "../../secrets/redact";
import { CARRIED_STATUS, carriedEntries, type CarriedEntry } from "../edit/carried";
import { ruleKey } from "../memory/rule-ledger";
import { dayOf, type TrackedStep } from "../resume/open-steps";
import type { StepVerdict } from "../resume/step-status";
import { code } from "./block";
import { type Excerpt, excerptsOf, type Source, writtenEntries } from "./excerpt";
import { fill, PHRASES } from "./phrases";
import { revise } from "./revise";

const STANDING = ["standing-rules", "ruled-out"] as const;
const MOST_LASTING = 12;
const LONGEST_LASTING = 500;
const LISTED_EVIDENCE = 5;
const ARCHIVE_LINK = /\]\((?:\.\/)?ata\/history\//;

/** The handoff that a new session's PRD inherits from. */
export interface Inheritance extends Source {
  /** Its open steps, compared with the project as it is now. */
  readonly steps: readonly (StepVerdict & { readonly step: TrackedStep })[];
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

/** Copies the standing rules and dead ends that the PRD does not have yet, word for word. `retired` holds keys of rules. */
export function inheritStanding(prd: Handoff, source: Source, retired: readonly string[]): Handoff {
  const excerpt = excerptsOf(source, 3);
  const additions = STANDING.map((role) => {
    const own = new Set(writtenEntries(prd, role).map((block) => wording(textOf(prd.text, block))));
    const entries = new Set(
      writtenEntries(source.handoff, role)
        .map(excerpt)
        .filter((entry) => !isSuggestion(entry) && !(role === "standing-rules" && retired.includes(ruleKey(entry)))),
    );
    return [role, [...entries].filter((entry) => !own.has(wording(entry)))] as const;
  });
  return revise(prd, addToSections(prd, new Map(additions)));
}

/**
 * Offers the source's open steps, decisions, findings and unfiled quotes. Of what it only carried itself, open steps
 * and words that sound like a rule are carried again, and the rest becomes a count.
 */
export function carryOver(prd: Handoff, source: Inheritance, plans: readonly Plan[]): Handoff {
  const phrases = PHRASES[prd.language];
  const excerpt = excerptsOf(source, 4);
  const planItems = plans.flatMap(({ items }) => items);
  const entries = (role: SectionRole): string[] => writtenEntries(source.handoff, role).map(excerpt);
  const carried = carriedEntries(source.handoff).filter(({ target }) => target !== "next-steps");
  const lasting = carried.filter((entry) => soundsLikeRule(source.handoff, entry)).slice(-MOST_LASTING);
  const groups = {
    "next-steps": source.steps
      .filter(({ step }) => !planItems.some((item) => standsFor(step, item)) && !isLonePlaceholder(step.title))
      .filter(({ step }, index, all) => {
        const same = (other: Step, handoff: Handoff): boolean =>
          stepKey(other, handoff) === stepKey(step, source.handoff);
        // Of two that say the same, the later one in the list has been open longer.
        return (
          !prd.steps.some((own) => same(own, prd)) &&
          !all.slice(index + 1).some((later) => same(later.step, source.handoff))
        );
      })
      .map((verdict) => carriedStep(source, verdict, prd.language)),
    decisions: entries("decisions"),
    "ruled-out": entries("ruled-out").filter(isSuggestion),
    findings: entries("findings").filter((entry) =>
      Object.values(PHRASES).every(({ findingsLead }) => entry !== findingsLead),
    ),
    unfiled: [...lasting.map(({ span }) => excerpt(span)), ...entries("unfiled")],
  };
  const blocks = [
    ...fadedNote(
      source,
      carried.filter((entry) => !lasting.includes(entry)),
      excerpt,
      prd.language,
    ),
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

/** Suggested steps share their titles, so their actions tell them apart. */
function stepKey({ title, fields }: Step, { language }: Handoff): string {
  const action = title.startsWith(PHRASES[language].suggestion) ? [fields.action?.text, fields.openDecision?.text] : [];
  return wordsOf(replaceIds([title, ...action].join(" "), () => ""));
}

/** A short quote of the user's, which nobody filed, with a word such as "never" in it. */
function soundsLikeRule({ text }: Handoff, { span }: CarriedEntry): boolean {
  const [ownWords = ""] = textOf(text, span).split(/\n {2}- /);
  return (
    /^- \[[dar]\d/.test(ownWords) &&
    ownWords.length <= LONGEST_LASTING &&
    RULE.test(foldLetters(ownWords).replaceAll("’", "'"))
  );
}

function fadedNote(
  { handoff, archiveLink }: Inheritance,
  entries: readonly CarriedEntry[],
  excerpt: Excerpt,
  language: Language,
): string[] {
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
  const since = step.since ?? dayOf(handoff);
  const statusLine = `- **${phrases.status}:** ${status} (${why})${since ? ` · ${fill(phrases.openSince, since)}` : ""}`;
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
    .replace(CARRIED_STATUS, "")
    .split("\n")
    .filter((line) => !unwritten.includes(line) && !isLonePlaceholder(line));
  const rest = body.join("\n").trim();
  const title = excerpt({ start: step.titleSpan.start, end: titleEnd });
  return `#### ${title}\n${statusLine}${rest && (rest.startsWith("- ") ? "\n" : "\n\n")}${rest}`;
}
