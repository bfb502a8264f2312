import { placeholder } from "../../handoff/blanks";
import { briefSection } from "../../handoff/brief/parse";
import { BRIEF_SECTIONS, BRIEF_TITLE, BRIEF_TITLES, type BriefSection } from "../../handoff/brief/vocabulary";
import { addToSections } from "../../handoff/edits/sections";
import { insertAt } from "../../handoff/edits/splice";
import type { Handoff, HandoffHeader, Language } from "../../handoff/handoff";
import { parseHandoff } from "../../handoff/parse";
import { writeHeader } from "../../handoff/prd/header";
import { inlineText } from "../../handoff/prd/inline-text";
import { quoteItem, quoteText } from "../../handoff/prd/quote";
import { firstLine } from "../../handoff/prd/sections";
import type { LogItem } from "../../log/item";
import { plainText } from "../../markdown/inline";
import { textOf } from "../../markdown/spans";
import { oneLine, shorten, withLf } from "../../platform/text";
import { redact } from "../../secrets/redact";
import { code } from "../draft/block";
import { excerptsOf, type Source, writtenEntries } from "../draft/excerpt";
import { fill, PHRASES } from "../draft/phrases";
import { revise } from "../draft/revise";
import { suggestSection } from "../edit/suggest";

const LONGEST_TITLE = 80;
const LONGEST_QUOTE = 8000;
const LONGEST_RESULT_LINE = 400;

export interface BriefFacts {
  readonly language: Language;
  readonly header: HandoffHeader;
  /** Plain text. */
  readonly goal: string;
  readonly picked: readonly LogItem[];
  /** Files of the project that the goal or the picked items name, from the root. */
  readonly files: readonly string[];
  /** Files to read and not to repeat, from the root. */
  readonly artefacts: readonly string[];
  /** The main handoff, whose standing rules hold for a side task too. */
  readonly parent?: Source;
}

/** A brief with only what was picked for it, and a placeholder for each thing that the side session will need to know. */
export function draftBrief({ language, header, goal, picked, files, artefacts, parent }: BriefFacts): Handoff {
  const phrases = PHRASES[language];
  const quotes = (section: BriefSection): string[] =>
    picked
      .filter((item) => placeOf(item) === section)
      .map((item) => quoteItem(item, { language, limit: LONGEST_QUOTE }));
  const rules = parent ? writtenEntries(parent.handoff, "standing-rules").map(excerptsOf(parent, 3)) : [];
  const bodies: Partial<Record<BriefSection, string>> = {
    goal: inlineText(goal),
    context: quotes("context").join("\n"),
    decisions: quotes("decisions").join("\n"),
    files: files.map((path) => `- ${code(path)}`).join("\n"),
    artefacts: artefacts.map((path) => `- ${code(path)}`).join("\n"),
    "keep-out": [...quotes("keep-out"), ...rules].join("\n\n"),
    result: `<!-- ${phrases.resultHint} -->`,
  };
  const prompts: Partial<Record<BriefSection, string>> = phrases.briefPrompts;
  const sections = BRIEF_SECTIONS.flatMap((section) => {
    const prompt = prompts[section];
    const body = bodies[section] || (prompt && placeholder(prompt));
    return body ? `## ${BRIEF_TITLES[language][section]}\n\n${body}` : [];
  });
  const title = `# ${BRIEF_TITLE} — ${inlineText(shorten(oneLine(goal), LONGEST_TITLE))}`;
  return parseHandoff(`${[`${title}\n${writeHeader(header)}`, ...sections].join("\n\n")}\n`);
}

function placeOf(item: LogItem): BriefSection {
  const suggested = suggestSection(item);
  if (suggested === "standing-rules") return "keep-out";
  return item.type === "ask_answer" || item.type === "tool_rejection" || suggested === "ruled-out"
    ? "decisions"
    : "context";
}

/** The first line under Result, or empty while the side task has none. */
export function resultOf(brief: Handoff): string {
  const section = briefSection(brief, "result");
  return section ? firstLine(brief.markdown, section.body) : "";
}

/** Puts someone's words under Result. They correct an earlier result, which stays below them. */
export function addResult(brief: Handoff, result: string): Handoff {
  const section = briefSection(brief, "result");
  const [lead = "", ...rest] = result.trim().split(/\r?\n/);
  const details = rest.join("\n").trim();
  const text = [inlineText(lead), ...(details ? [quoteText("-", details, Infinity)] : [])].join("\n\n");
  if (section && resultOf(brief)) {
    const isSame =
      withLf(textOf(brief.text, section.body)).includes(text) && resultOf(brief) === plainText(inlineText(lead));
    const correction = `\n\n${text}\n\n${PHRASES[brief.language].earlierResult}`;
    return isSame ? brief : revise(brief, [insertAt(section.heading.end, correction)]);
  }
  const heading = section ? "" : `\n\n## ${BRIEF_TITLES[brief.language].result}`;
  const end = brief.text.slice(0, section?.body.end).trimEnd().length;
  return revise(brief, [insertAt(end, `${heading}\n\n${text}`)]);
}

/** Notes a side task's result under the main handoff's What Was Done, with a link to the brief, in place of an earlier one. */
export function noteHandBack(parent: Handoff, brief: Handoff, link: string): Handoff {
  const [goal = "", result = ""] = [brief.summary, resultOf(brief)].map((text) =>
    inlineText(shorten(redact(text), LONGEST_RESULT_LINE)),
  );
  const entryWith = (words: string): string => `- ${fill(PHRASES[parent.language].handedBack, link, goal, words)}`;
  const start = parent.text.indexOf(entryWith(""));
  if (start < 0) return revise(parent, addToSections(parent, new Map([["done", [entryWith(result)]]])));
  const end = start + (/^.*/.exec(parent.text.slice(start))?.[0].length ?? 0);
  const isNoted = parent.text.slice(start, end).startsWith(entryWith(result));
  return isNoted ? parent : revise(parent, [{ start, end, text: entryWith(result) }]);
}
