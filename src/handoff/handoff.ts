import type { MarkdownDocument } from "../markdown/document";
import type { Span } from "../platform/text";
import type { LANGUAGES, SECTION_ROLES } from "../project/terms";

export type HandoffFormat = "prd" | "bridge" | "brief" | "freeform";

export type Language = (typeof LANGUAGES)[number];

export type SectionRole = (typeof SECTION_ROLES)[number];

export interface Section {
  readonly title: string;
  /** Empty for an unknown section. A free-form heading may have two. */
  readonly roles: readonly SectionRole[];
  readonly heading: Span;
  /** From the line after the heading to the next section, subheadings included. */
  readonly body: Span;
}

export const STEP_FIELDS = ["action", "doneWhen", "problem", "likelyFiles", "openDecision"] as const;
export type StepField = (typeof STEP_FIELDS)[number];

export interface FieldValue {
  readonly text: string;
  /** The value alone. */
  readonly span: Span;
  /** The whole list item, with its label. */
  readonly item: Span;
}

export interface Step {
  /** Without its number, checkbox or `(trivial)`. */
  readonly title: string;
  readonly titleSpan: Span;
  /** The whole step. */
  readonly span: Span;
  readonly done: boolean;
  readonly trivial: boolean;
  /** Set where the format itself says that the step is blocked. */
  readonly blocked?: boolean;
  /** No heading or label names it as a next step: it was found where such steps often are. */
  readonly guessed?: boolean;
  readonly fields: Readonly<Partial<Record<StepField, FieldValue>>>;
}

/** One id in brackets. A range gives one citation per id, all with the span of the range. */
export interface Citation {
  readonly id: string;
  /** The session prefix of an inherited id, as in `[d3@1a2b3c4d]`. */
  readonly session?: string;
  /** The id or range alone, with its session. */
  readonly span: Span;
  /** The brackets around it, which `[d1, d2]` shares between two citations. */
  readonly group: Span;
  /** The paragraph, row or heading that holds it. */
  readonly block: Span;
  /** Set on the two ends of a range that is too wide to spell out. */
  readonly oversized?: boolean;
}

export interface CitedPath {
  /** As written, without a line number. */
  readonly path: string;
  readonly span: Span;
}

/** The `Key: value` lines under the title, or their equivalents in other formats. */
export interface HandoffHeader {
  readonly date?: string;
  readonly project?: string;
  readonly module?: string;
  readonly session?: string;
  readonly goal?: string;
  readonly log?: string;
  readonly branch?: string;
  /** A brief's main handoff, relative to the project root. */
  readonly parent?: string;
  /** The LOG ids picked for a brief, which alone are gated. */
  readonly picked?: readonly string[];
}

/** A handoff of any format. Every span is an offset into `text`, which is the file as given. */
export interface Handoff {
  readonly format: HandoffFormat;
  readonly text: string;
  readonly language: Language;
  readonly title: string;
  readonly header: HandoffHeader;
  /** The first line of the summary as plain text, or empty. */
  readonly summary: string;
  readonly sections: readonly Section[];
  /** The next steps, finished ones included. */
  readonly steps: readonly Step[];
  /** Ids outside comments, hidden elements, code fences and quoted words. The gate decides which of them count. */
  readonly citations: readonly Citation[];
  /** Ids in quotation marks and block quotes, which are mostly part of what someone said. */
  readonly quotedCitations: readonly Citation[];
  readonly paths: readonly CitedPath[];
  readonly markdown: MarkdownDocument;
}

/** What a format's parser finds. The rest of a `Handoff` is read in the same way for all formats. */
export type HandoffOutline = Pick<Handoff, "language" | "title" | "header" | "summary" | "sections" | "steps">;

export interface ParseOptions {
  /** More headings to recognise in free-form handoffs. */
  readonly headingAliases?: Readonly<Partial<Record<SectionRole, readonly string[]>>>;
}

export function sectionsWithRole(handoff: Handoff, role: SectionRole): Section[] {
  return handoff.sections.filter((section) => section.roles.includes(role));
}

/** The Markdown under every heading with that role. */
export function roleText(handoff: Handoff, role: SectionRole): string {
  return sectionsWithRole(handoff, role)
    .map(({ body }) => handoff.text.slice(body.start, body.end).trim())
    .filter(Boolean)
    .join("\n\n");
}

/** What the time of a handoff's save is known from, best first. */
export type Basis = "snapshot" | "stated-date" | "last-commit" | "file-time";

/** Why a comparison with the project at the save is less exact than it looks. */
export type Caveat =
  /** No repository, no git, or no trust: only hashes and file times were compared. */
  | "no-git"
  /** The commit of the save is not in this clone, so the last one before the save stands in for it. */
  | "commit-missing"
  /** The commit of the save does not lead to HEAD: a rebase, a reset or another branch. */
  | "diverged"
  /** The history does not reach back to the save, as in a shallow clone. */
  | "history-cut"
  /** More files were uncommitted at the save than were hashed, so the rest are judged by their times. */
  | "snapshot-cut";
