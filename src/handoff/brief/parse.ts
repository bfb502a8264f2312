import type { MarkdownDocument } from "../../markdown/document";
import { plainText } from "../../markdown/inline";
import { trimSpan } from "../../markdown/spans";
import { wordsOf } from "../../markdown/words";
import type { Handoff, HandoffOutline, Section, Step } from "../handoff";
import { readHeader, readTitle } from "../prd/header";
import { firstLine, readSections, type RoleOf } from "../prd/sections";
import { readSteps } from "../prd/steps";
import { sectionNamed } from "../prd/vocabulary";
import { BRIEF_ROLES, BRIEF_TITLE, type BriefSection, briefSectionNamed } from "./vocabulary";

/** The title alone is not enough: people call their own notes a handoff brief too. */
export function isBrief(document: MarkdownDocument): boolean {
  const { session, picked, parent } = readHeader(document);
  const titled = wordsOf(readTitle(document)).startsWith(wordsOf(BRIEF_TITLE));
  return titled ? (picked ?? parent) !== undefined : picked !== undefined && session !== undefined;
}

const roleOf: RoleOf = (title) => {
  const term = briefSectionNamed(title);
  return term ? { ...term, key: BRIEF_ROLES[term.key] } : sectionNamed(title);
};

export function parseBrief(document: MarkdownDocument): HandoffOutline {
  const { sections, language } = readSections(document, roleOf);
  const header = readHeader(document);
  const goal = briefSection({ sections }, "goal");
  const summary = (goal && firstLine(document, goal.body)) || plainText(header.goal ?? "");
  const listed = sections
    .filter(({ roles }) => roles.includes("next-steps"))
    .flatMap(({ body }) => readSteps(document, body));
  const steps = listed.length > 0 || !goal || !summary ? listed : [goalAsStep(document, sections, goal, summary)];
  return { language, title: plainText(readTitle(document)), header, summary, sections, steps };
}

/** A brief that lists no steps has its goal as the only one, done once there is a result. */
function goalAsStep(document: MarkdownDocument, sections: readonly Section[], goal: Section, title: string): Step {
  const span = trimSpan(document.text, goal.body);
  const result = briefSection({ sections }, "result");
  const done = result !== undefined && firstLine(document, result.body) !== "";
  return { title, titleSpan: span, span, done, trivial: true, fields: {} };
}

export function briefSection({ sections }: Pick<Handoff, "sections">, key: BriefSection): Section | undefined {
  return sections.find(({ title }) => briefSectionNamed(title)?.key === key);
}
