import type { Language } from "../../handoff/handoff";
import { inlineText } from "../../handoff/prd/inline-text";
import type { PrdSection } from "../../handoff/prd/vocabulary";
import type { LogItem } from "../../log/item";
import type { Prospective } from "../../log/manifest";
import { oneLine, shorten } from "../../platform/text";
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
  readonly plans: readonly Plan[];
  readonly editedFiles: readonly string[];
  readonly uncommittedFiles: readonly string[];
  readonly branch: string | null;
  readonly commit: string | null;
  /** From the commit that the session began on to the working tree. */
  readonly diff?: { readonly base: string; readonly stat: string };
}

const LISTED_FILES = 40;
const LONGEST_CODE = 300;

/** A path or command as a code span, or as escaped text where a span could not hold it harmlessly. */
export function code(text: string): string {
  const line = shorten(oneLine(redact(text)), LONGEST_CODE);
  return inlineText(line.includes("`") ? line : `\`${line}\``);
}

/** A list item with one nested item per file. */
export function fileList(label: string, paths: readonly string[], language: Language): string {
  const more = paths.length > LISTED_FILES ? [fill(PHRASES[language].andMore, paths.length - LISTED_FILES)] : [];
  return [`- ${label}:`, ...[...paths.slice(0, LISTED_FILES).map(code), ...more].map((line) => `  - ${line}`)].join(
    "\n",
  );
}
