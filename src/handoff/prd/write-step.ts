import { placeholder } from "../blanks";
import { type Language, STEP_FIELDS, type StepField } from "../handoff";
import { FIELD_LABELS, FIELD_PROMPTS, TRIVIAL_MARK } from "./vocabulary";

/** The title and values are Markdown: pass untrusted text through `inlineText` or `quoteText` first. */
export interface StepDraft {
  readonly title: string;
  readonly trivial?: boolean;
  readonly fields?: Readonly<Partial<Record<StepField, string>>>;
}

/** `### N. Title` and its five fields, with a placeholder for each that is not given. No final line break. */
export function writeStep(number: number, draft: StepDraft, language: Language): string {
  return `### ${number}. ${writeUnnumberedStep(draft, language)}`;
}

/** As `writeStep`, from the title on. */
export function writeUnnumberedStep({ title, trivial, fields }: StepDraft, language: Language): string {
  if (trivial) return `${title} ${TRIVIAL_MARK}`;
  return [title, ...STEP_FIELDS.map((field) => writeField(field, fields?.[field], language))].join("\n");
}

function writeField(field: StepField, value: string | undefined, language: Language): string {
  const written = value || placeholder(FIELD_PROMPTS[language][field]);
  return `- **${FIELD_LABELS[language][field]}:** ${written.replace(/\n(?=[^\r\n])/g, "\n  ")}`;
}
