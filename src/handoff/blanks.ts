import { spanAt, spansIn, textOf } from "../markdown/spans";
import { lettersOf } from "../markdown/words";
import { cached } from "../platform/collections";
import type { Span } from "../platform/text";
import { type FieldValue, type Handoff, type Step, STEP_FIELDS, type StepField } from "./handoff";

/** After `$`, `=` or a third brace, the braces are those of a workflow, of JSX or of a template. */
const BRACES = /(?<![\\$={])\{\{(?:[^{}\n]|\n(?!\r?\n)){0,1000}\}\}/g;
const FILLER = /^(?:tbd|tbc|tba|todo|fixme|xxx+|fillin|fillme|placeholder|adefinir|preencher|待填|待填写|待补充)?$/;

/** What a template language has between its braces, and a prompt to a writer has not. */
const TEMPLATE_CODE = [
  // `#if done`, `.Values.tag`, `- end`
  /^ ?(?:[#/>^.$@&] ?[a-z_]|[-~] )/i,
  // `user.name`, `url_for("a")`, `name | upper`, `"id": 1`
  /^ ?[a-z_][\w-]*(?:\.[a-z_][\w.-]*(?: ?$| [|=!?&])|[([]| ?\| ?[a-z_]+(?: ?$|[(:]))|^ ?"\w+":/i,
  // A variable, with the spaces that templates put around it.
  /^ [a-z_]\w* $/i,
];

function isPlaceholder(braces: string): boolean {
  const inner = braces.slice(2, -2);
  return FILLER.test(lettersOf(inner)) || !TEMPLATE_CODE.some((pattern) => pattern.test(inner));
}

/** Each `{{…}}` outside code and quotations that is no template syntax. */
export const placeholdersOf = cached(({ markdown: { prose, code, quotations } }: Handoff): Span[] =>
  [...prose.matchAll(BRACES)]
    .filter(({ 0: found, index }) => isPlaceholder(found) && !spanAt(code, index) && !spanAt(quotations, index))
    .map(({ 0: found, index }) => ({ start: index, end: index + found.length })),
);

export function withoutPlaceholders(text: string): string {
  return text.replace(BRACES, (braces) => (isPlaceholder(braces) ? " " : braces));
}

/** Whether a text has nothing but placeholders, punctuation or a word such as "TBD". */
export function isBlank(text: string): boolean {
  const rest = withoutPlaceholders(text).replace(/<br ?\/?>|&(?:nbsp|#\d+);/g, "");
  return rest.length < 200 ? FILLER.test(lettersOf(rest)) : !/[\p{L}\p{N}]/u.test(rest);
}

/** The fields that a step needs and lacks. A trivial or finished step needs none. */
export function missingFields(handoff: Handoff, step: Step): StepField[] {
  return step.trivial || step.done ? [] : blankFields(handoff)(step);
}

const blankFields = cached((handoff: Handoff) =>
  cached((step: Step) => STEP_FIELDS.filter((field) => !isFilled(handoff, field, step.fields[field]))),
);

export function isFilled({ markdown }: Handoff, field: StepField, value: FieldValue | undefined): boolean {
  if (!value) return false;
  const visible = textOf(markdown.prose, value.span);
  if (!isBlank(visible)) return true;
  // A dash is how people write "none", which is a fair answer to these two.
  if (/^[-–—]$/.test(visible)) return field === "openDecision" || field === "likelyFiles";
  const isLiteral = [markdown.code, markdown.quotations].some((spans) => spansIn(spans, value.span).length > 0);
  return isLiteral
    ? visible.includes("{{") || visible.startsWith(">")
    : /^(?:```|~~~).*\r?\n\s*(?![`~]{3})\S/.test(value.text);
}

/** What a draft has where someone must still write. */
export function placeholder(prompt: string): string {
  return `{{${prompt}}}`;
}

export function isLonePlaceholder(text: string): boolean {
  return /^\{\{[^{}]*\}\}$/.test(text);
}
