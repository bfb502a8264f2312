import { writeId } from "../../handoff/citations";
import type { Language } from "../../handoff/handoff";
import { inlineText } from "../../handoff/prd/inline-text";
import type { PrdSection } from "../../handoff/prd/vocabulary";
import type { LogItem } from "../../log/item";
import type { Prospective } from "../../log/manifest";
import type { SessionWork, UnfinishedCall } from "../../log/session-work";
import { oneLine, shorten } from "../../platform/text";
import { zonedTime } from "../../platform/time";
import type { Plan } from "../../project/plans/plan";
import { redact } from "../../secrets/redact";
import type { Session } from "../../sessions/session";
import { fill, PHRASES } from "./phrases";

/** One paragraph, list item or step that a save generates. The next save renews it unless someone has changed it. */
export type DraftBlock = {
  readonly section: PrdSection;
  /** What it is about: the same in every save of the session. */
  readonly key: string;
  /** Markdown. A step starts with its title, without a number. */
  readonly text: string;
} & (
  | /** Added whenever it says something new. */
    { readonly kind: "fact" }
    /** Stands in for what nobody has written yet, so it is added only to a section that nobody has written in. */
  | { readonly kind: "opening" }
  /** A step that nobody planned. Added once, and only where nobody has written steps. */
  | { readonly kind: "suggestion" }
  /** Added once, unless a step has one of its `names`. A `required` one is added whenever none has. */
  | { readonly kind: "step"; readonly names: readonly string[]; readonly required?: boolean }
);

/** All that a draft is made from. Paths are from the project root. */
export interface DraftFacts {
  readonly language: Language;
  readonly root: string;
  readonly session: Session;
  readonly items: readonly LogItem[];
  readonly prospective: Prospective;
  readonly work: SessionWork;
  readonly plans: readonly Plan[];
  readonly uncommittedFiles: readonly string[];
  readonly branch: string | null;
  readonly commit: string | null;
  /** From the commit that the session began on to the working tree. */
  readonly diff?: { readonly base: string; readonly stat: string };
}

/** The facts that a stored LOG gives by itself. */
export type LogFacts = Pick<DraftFacts, "language" | "items" | "work">;

export function opening(section: PrdSection, key: string, text: string): DraftBlock {
  return { kind: "opening", section, key, text };
}

export function fact(section: PrdSection, key: string, text: string): DraftBlock {
  return { kind: "fact", section, key, text };
}

const LISTED_FILES = 40;
const LONGEST_CODE = 300;

/** A path or command as a code span, or as escaped text where a span could not hold it harmlessly. */
export function code(text: string): string {
  const line = shorten(oneLine(redact(text)), LONGEST_CODE);
  return inlineText(line.includes("`") ? line : `\`${line}\``);
}

/** Someone's words on one line, in quotation marks. */
export function inMarks(words: string): string {
  return `“${inlineText(words)}”`;
}

/** A statement followed by the id of its evidence, where the LOG has that. */
export function withId(statement: string, id: string | undefined): string {
  return id ? `${statement} ${writeId(id)}` : statement;
}

export function callText({ tool, target }: UnfinishedCall): string {
  return code([tool, target].filter(Boolean).join(": "));
}

/** By this machine's clock, like the header's date. Empty when the transcript gives no time. */
export function localTime(at: string): string {
  if (!Date.parse(at)) return "";
  const { date, time } = zonedTime(new Date(at));
  return `${date} ${time.slice(0, 5)}`;
}

/** A list item with one nested item per file. */
export function fileList(label: string, paths: readonly string[], language: Language): string {
  const more = paths.length > LISTED_FILES ? [fill(PHRASES[language].andMore, paths.length - LISTED_FILES)] : [];
  return [`- ${label}:`, ...[...paths.slice(0, LISTED_FILES).map(code), ...more].map((line) => `  - ${line}`)].join(
    "\n",
  );
}
