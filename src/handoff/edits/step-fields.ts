import { lineEnd, lineStart } from "../../markdown/lines";
import { oneLine, type TextEdit } from "../../platform/text";
import { isFilled, placeholder } from "../blanks";
import { type FieldValue, type Handoff, type Step, STEP_FIELDS, type StepField } from "../handoff";
import { FIELD_LABELS, FIELD_PROMPTS, TRIVIAL_MARK } from "../prd/vocabulary";
import { finishEdits, insertAt, removeBlocks, replaceSpan } from "./splice";

const BULLET = /^[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]{1,4}/;
const OPENS_BLOCK = /^(?:[-*+] |\d{1,9}[.)] |>|```|~~~)/;

/** A field's value as a form shows it: with LF line ends and without the list's indentation. Empty when absent. */
export function stepFieldText({ text }: Handoff, step: Step, field: StepField): string {
  const value = step.fields[field];
  if (!value) return "";
  const indent = bulletOf(text, value)?.length;
  if (indent === undefined) return value.text.replace(/\r?\n|(?<!\\)<br>/g, "\n");
  return value.text.replace(new RegExp(String.raw`\r?\n {0,${indent}}`, "g"), "\n");
}

/** Sets a field to Markdown of any number of lines, adding the field if it is absent. */
export function setStepField(handoff: Handoff, index: number, field: StepField, value: string): TextEdit[] {
  const step = handoff.steps[index];
  return step ? finishEdits(handoff.text, [putField(handoff, step, field, value.trim())]) : [];
}

export function setStepTitle({ text, steps }: Handoff, index: number, title: string): TextEdit[] {
  const span = steps[index]?.titleSpan;
  if (!span) return [];
  const written = oneLine(title);
  // An emptied title leaves its space behind, after the span.
  const start =
    span.start === span.end && text[span.end] === " " && text[span.end + 1] !== "(" ? span.end + 1 : span.start;
  const before = written && /[.)#]/.test(text.charAt(start - 1)) ? " " : "";
  const after = written && text[span.end] === "(" ? " " : "";
  return finishEdits(text, [replaceSpan({ start, end: Math.max(start, span.end) }, before + written + after)]);
}

/** Adds a placeholder for each field that is absent or empty. */
export function addMissingFields(handoff: Handoff, index: number): TextEdit[] {
  const step = handoff.steps[index];
  return step ? finishEdits(handoff.text, placeholdersFor(handoff, step)) : [];
}

/** Marking a step trivial drops the fields that were never filled in, and unmarking it brings them back. */
export function toggleTrivial(handoff: Handoff, index: number): TextEdit[] {
  const { text } = handoff;
  const step = handoff.steps[index];
  if (!step) return [];
  const { end } = step.titleSpan;
  if (step.trivial) {
    const mark = /^ *[*_`]{0,2}[(（][^)）]*[)）][*_`]{0,2}/.exec(text.slice(end, lineEnd(text, end)))?.[0] ?? "";
    return finishEdits(text, [
      replaceSpan({ start: end, end: end + mark.length }, ""),
      ...placeholdersFor(handoff, step),
    ]);
  }
  const unfilled = STEP_FIELDS.flatMap((field) => {
    const value = step.fields[field];
    return value && !isFilled(handoff, field, value) ? value.item : [];
  });
  return finishEdits(text, [insertAt(end, ` ${TRIVIAL_MARK}`), ...removeBlocks(text, unfilled)]);
}

function placeholdersFor(handoff: Handoff, step: Step): TextEdit[] {
  return STEP_FIELDS.filter((field) => !step.fields[field]?.text).map((field) =>
    putField(handoff, step, field, placeholder(FIELD_PROMPTS[handoff.language][field])),
  );
}

function putField(handoff: Handoff, step: Step, field: StepField, markdown: string): TextEdit {
  const { text } = handoff;
  const present = step.fields[field];
  if (!present) return insertField(handoff, step, field, markdown);
  const { span, item } = present;
  const bullet = bulletOf(text, present);
  const label = text.slice(item.start, span.start).trimEnd();
  const labelEnd = item.start + label.length;
  if (bullet === undefined) {
    // Outside a list item, a blank line or a new block would end the value.
    const flat = label.startsWith("#") ? `\n${markdown}` : ` ${markdown.replace(/\r?\n/g, "<br>")}`;
    return span.start === span.end ? insertAt(span.end, flat) : replaceSpan(span, flat.slice(1));
  }
  const written = afterLabel(markdown, bullet);
  const keepsGap = span.start > labelEnd && written.startsWith(" ");
  return keepsGap ? replaceSpan(span, written.slice(1)) : replaceSpan({ start: labelEnd, end: span.end }, written);
}

/** After the nearest field that comes before it, else before the first, else at the end of the step. */
function insertField({ text, language }: Handoff, step: Step, field: StepField, markdown: string): TextEdit {
  const position = STEP_FIELDS.indexOf(field);
  const listed = (fields: readonly StepField[]): FieldValue[] =>
    fields.flatMap((other) => step.fields[other] ?? []).filter((value) => bulletOf(text, value) !== undefined);
  const before = listed(STEP_FIELDS.slice(0, position)).at(-1);
  const [after] = listed(STEP_FIELDS.slice(position + 1));
  const neighbour = before ?? after;
  const stepIndent = BULLET.exec(text.slice(lineStart(text, step.span.start), step.titleSpan.start))?.[0].length ?? 0;
  const bullet = (neighbour && bulletOf(text, neighbour)) ?? `${" ".repeat(stepIndent)}- `;
  const line = `${bullet}**${FIELD_LABELS[language][field]}:**${afterLabel(markdown, bullet)}`;
  if (after && !before) return insertAt(lineStart(text, after.item.start), `${line}\n`);
  const offset = lineEnd(text, (before?.item ?? step.span).end);
  const needsBlankLine = !before && /[|>]/.test(text.charAt(step.span.end - 1));
  return insertAt(offset, `${needsBlankLine ? "\n\n" : "\n"}${line}`);
}

/** The indentation and marker of a field that is a list item. */
function bulletOf(text: string, { item }: FieldValue): string | undefined {
  return BULLET.exec(text.slice(lineStart(text, item.start), item.end))?.[0];
}

function afterLabel(markdown: string, bullet: string): string {
  if (!markdown) return "";
  const gap = OPENS_BLOCK.test(markdown) ? (/^(?!1[.)])\d/.test(markdown) ? "\n\n" : "\n") : " ";
  return (gap + markdown).replace(/\r?\n(?=[^\r\n])/g, `\n${" ".repeat(bullet.length)}`);
}
