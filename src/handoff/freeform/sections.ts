import { countWords } from "../../markdown/words";
import type { ParseOptions, Section, SectionRole } from "../handoff";
import { findDate } from "./dates";
import { BOLD_LEVEL, type Heading } from "./headings";
import { foldHeading, rolesOf } from "./roles";
import { NUMBERED } from "./step-marks";

export interface FreeformSection extends Section {
  /** Its heading, with only the subheadings that stay inside the section. */
  readonly node: Heading;
  /** Orders the entries of an append log: the date or session number over the section, or empty. */
  readonly entry: string;
  /** It has the roles of the heading above, and stands apart only because a sibling before it has its own. */
  readonly continues: boolean;
}

/** What goes out of date when a newer entry is appended. Decisions, rules and dead ends do not. */
const PASSING: readonly SectionRole[] = [
  "next-steps",
  "in-progress",
  "current-state",
  "summary",
  "blockers",
  "resume-prompt",
];
/** Sections whose subheadings are their own entries, which may hold any keyword by chance. */
const LISTINGS: readonly SectionRole[] = ["next-steps", "done", "decisions", "findings", "ruled-out"];
const LATER_STEP = /^\W{0,4}(?:step|task|passo|paso|étape|schritt|步骤) ?\d/i;
const SESSION_NUMBER = /(?:session|sessao|sesion|sitzung|round|update|entry|セッション|세션|会话|第) ?(\d{1,5})(?!\d)/;

/** The sections in order, none inside another. A subheading with a role of its own starts a new one. */
export function readSections(headings: readonly Heading[], { headingAliases }: ParseOptions): FreeformSection[] {
  const sections: FreeformSection[] = [];

  const ownRoles = (heading: Heading, around: readonly SectionRole[]): SectionRole[] => {
    const roles = rolesOf(heading.title, headingAliases);
    if (roles.some((role) => around.includes(role))) return [];
    if (!around.some((role) => LISTINGS.includes(role))) return roles;
    if (around.includes("next-steps") && (heading.level >= BOLD_LEVEL || NUMBERED.test(heading.title))) return [];
    return !/^\W{0,4}\d/.test(heading.title) &&
      countWords(foldHeading(heading.title)) <= (/[a-z]/i.test(heading.title) ? 3 : 6)
      ? roles
      : [];
  };

  const visit = (heading: Heading, roles: readonly SectionRole[], around: string, continues = false): void => {
    const entry = entryOf(heading.title) || around;
    const holdsSection = (child: Heading): boolean =>
      ownRoles(child, roles).length > 0 ||
      (!roles.some((role) => LISTINGS.includes(role)) && child.children.some(holdsSection));
    const split = heading.children.findIndex(holdsSection);
    const kept = split < 0 ? heading.children : heading.children.slice(0, split);
    const body = { start: heading.body.start, end: heading.children[kept.length]?.start ?? heading.body.end };
    const { title, start, end } = heading;
    sections.push({
      title: title.replace(/[:：]$/, ""),
      roles,
      heading: { start, end },
      body,
      entry,
      continues,
      node: { ...heading, body, children: kept },
    });
    for (const child of heading.children.slice(kept.length)) {
      const own = ownRoles(child, roles);
      const inherits = own.length === 0 && child.level < BOLD_LEVEL;
      visit(child, inherits ? roles : own, entry, inherits);
    }
  };

  for (const heading of headings) {
    const roles = rolesOf(heading.title, headingAliases);
    // `Step 2` beside the heading of the next steps is one more of them.
    const goesOn = LATER_STEP.test(heading.title) && sections.at(-1)?.roles.includes("next-steps") === true;
    visit(heading, goesOn ? ["next-steps"] : roles, "", goesOn);
  }
  return withoutOutdatedRoles(sections);
}

function entryOf(title: string): string {
  const number = SESSION_NUMBER.exec(foldHeading(title.replace(/\d{4}[-/.]\d\d?[-/.]\d\d?/, "")))?.[1];
  return `${findDate(title) ?? ""}${number ? ` #${number.padStart(5, "0")}` : ""}`;
}

/** In an append log, whatever its order, only the newest entry that speaks of a passing thing is believed. */
function withoutOutdatedRoles(sections: readonly FreeformSection[]): FreeformSection[] {
  const newest = new Map<SectionRole, string>();
  for (const { roles, entry } of sections) {
    for (const role of roles) if (entry > (newest.get(role) ?? "")) newest.set(role, entry);
  }
  return sections.map((section) => ({
    ...section,
    roles: section.roles.filter(
      (role) => !PASSING.includes(role) || section.entry === "" || section.entry === newest.get(role),
    ),
  }));
}
