import { replaceSpan } from "../../handoff/edits/splice";
import type { Handoff, HandoffHeader, Language } from "../../handoff/handoff";
import { parseHandoff } from "../../handoff/parse";
import { writeHeader } from "../../handoff/prd/header";
import { PRD_TITLE, type PrdSection, SECTION_TITLES } from "../../handoff/prd/vocabulary";
import { PRD_SECTIONS } from "../../project/terms";
import type { DraftFacts } from "./block";
import { draftBlocks } from "./content";
import type { Source } from "./excerpt";
import { type Generated, isUntouched, remember, renewBlocks } from "./generated";
import { headerEdits } from "./header";
import { carryOver, type Inheritance, inheritStanding } from "./inherit";
import { revise } from "./revise";
import { renewUnfiled } from "./unfiled";

const ADDED_WHEN_NEEDED: readonly PrdSection[] = ["carried-over", "unfiled", "waived"];

export interface DraftInput {
  readonly facts: DraftFacts;
  readonly header: HandoffHeader;
  /** The session's own earlier PRD, and what saves generated in it. */
  readonly own?: { readonly handoff: Handoff; readonly generated: Generated };
  /** For a session's first PRD. */
  readonly inheritance?: Inheritance;
  /** Another session's PRD that took the place of `own`, or of the inherited one, meanwhile. Its rules must outlive it. */
  readonly displaced?: Source;
  /** The keys of the rules that the user retired, which no older handoff brings back. */
  readonly retired?: readonly string[];
}

export interface Draft {
  readonly handoff: Handoff;
  /** To pass back with the PRD on the next save. */
  readonly generated: Generated;
}

/** A first draft is an empty PRD brought up to date, so that one path serves the first save and every later one. */
export function draftPrd({ facts, header, own, inheritance, displaced, retired = [] }: DraftInput): Draft {
  const generated = own?.generated ?? {};
  let prd = own ? revise(own.handoff, headerEdits(own.handoff, header)) : emptyPrd(header, facts.language);
  if (prd.language !== facts.language && isUntouched(prd, generated)) prd = retitle(prd, facts.language);

  const blocks = draftBlocks({ ...facts, language: prd.language });
  prd = renewBlocks(prd, { blocks, generated, keepStale: facts.session.entries.length === 0 });
  if (inheritance) prd = carryOver(inheritStanding(prd, inheritance, retired), inheritance, facts.plans);
  if (displaced) prd = inheritStanding(prd, displaced, retired);
  return { handoff: renewUnfiled(prd, facts.items), generated: remember(generated, blocks) };
}

function emptyPrd(header: HandoffHeader, language: Language): Handoff {
  const sections = PRD_SECTIONS.filter((role) => !ADDED_WHEN_NEEDED.includes(role));
  const headings = sections.map((role) => `## ${SECTION_TITLES[language][role]}`);
  return parseHandoff(`${[`# ${PRD_TITLE}\n${writeHeader(header)}`, ...headings].join("\n\n")}\n`);
}

function retitle(prd: Handoff, language: Language): Handoff {
  const edits = prd.sections.flatMap(({ heading, roles }) => {
    const role = PRD_SECTIONS.find((candidate) => roles.includes(candidate));
    return role ? replaceSpan(heading, `## ${SECTION_TITLES[language][role]}`) : [];
  });
  return revise(prd, edits);
}
