import { lineEnd } from "../../markdown/lines";
import { blankOut, holds, textOf } from "../../markdown/spans";
import { applyEdits, type Span, type TextEdit } from "../../platform/text";
import { isBlank, isFilled } from "../blanks";
import { type Handoff, sectionsWithRole, type Step, STEP_FIELDS } from "../handoff";
import { type StepDraft, writeUnnumberedStep } from "../prd/write-step";
import { addToSections } from "./sections";
import { finishEdits, insertAt, removeBlocks, replaceSpan } from "./splice";

export const NEW_TITLES = { en: "{{title}}", pt: "{{título}}", zh: "{{标题}}" };

/** Adds a step after the last, by default one of placeholders. */
export function addStep(handoff: Handoff, draft?: StepDraft): TextEdit[] {
  const blank = writeUnnumberedStep({ title: NEW_TITLES[handoff.language] }, handoff.language);
  return finishEdits(handoff.text, draft ? appendSteps(handoff, [draft]) : appendAfterLast(handoff, [blank]));
}

/** Adds steps after the last, or in place of a draft's one step of placeholders. The edits still need `finishEdits`. */
export function appendSteps(handoff: Handoff, drafts: readonly StepDraft[]): TextEdit[] {
  return appendWrittenSteps(
    handoff,
    drafts.map((draft) => writeUnnumberedStep(draft, handoff.language)),
  );
}

/** As `appendSteps`, for Markdown that starts with the title. */
export function appendWrittenSteps(handoff: Handoff, steps: readonly string[]): TextEdit[] {
  const [only, second] = listedSteps(handoff);
  if (steps.length === 0 || !only || second || !isUnwritten(handoff, only)) return appendAfterLast(handoff, steps);
  return [replaceSpan(only.span, numbered(handoff, steps, 1, only).join("\n\n"))];
}

/** A brief's goal stands in for a step, but is not under Next Steps. */
function listedSteps(handoff: Handoff): Step[] {
  const sections = sectionsWithRole(handoff, "next-steps");
  return handoff.steps.filter(({ span }) => sections.some(({ body }) => holds(body, span.start)));
}

function isUnwritten(handoff: Handoff, step: Step): boolean {
  const rest = blankOut(
    handoff.text,
    STEP_FIELDS.flatMap((field) => step.fields[field]?.item ?? []),
  );
  return (
    !STEP_FIELDS.some((field) => isFilled(handoff, field, step.fields[field])) &&
    isBlank(rest.slice(step.titleSpan.start, step.span.end))
  );
}

function appendAfterLast(handoff: Handoff, steps: readonly string[]): TextEdit[] {
  const listed = listedSteps(handoff);
  const last = listed.at(-1);
  const written = numbered(handoff, steps, listed.length + 1, last);
  if (!last) return addToSections(handoff, new Map([["next-steps", written]]));
  return written.map((step) => insertAt(lineEnd(handoff.text, last.span.end), `\n\n${step}`));
}

/** Follows the form of the step before, as list items are no longer read as steps once there is a heading. */
function numbered({ text, sections }: Handoff, steps: readonly string[], first: number, model?: Step): string[] {
  const opening = model ? textOf(text, model.span) : "";
  const sectionMarks = /^#{1,5}/.exec(sections[0] ? textOf(text, sections[0].heading) : "")?.[0] ?? "##";
  const marks = /^#+/.exec(opening)?.[0] ?? `${sectionMarks}#`;
  const isListed = /^(?:[-*+]|\d+[.)])\s/.test(opening);
  return steps.map((step, index) => {
    const number = `${first + index}. `;
    return isListed
      ? number + step.replace(/\n(?!\n)/g, `\n${" ".repeat(number.length)}`)
      : `${marks} ${number}${step}`;
  });
}

/** Removes a step's title and fields, and renumbers the steps after it. Other text under it stays, as no form shows it. */
export function removeStep(handoff: Handoff, index: number): TextEdit[] {
  const { text, steps } = handoff;
  const step = steps[index];
  if (!step) return [];
  const renumbered = steps.slice(index + 1).flatMap((later, offset) => takeNumber(text, later, steps[index + offset]));
  return finishEdits(text, [...removeBlocks(text, partsOf(text, step)), ...renumbered]);
}

function partsOf(text: string, { span, titleSpan, fields }: Step): Span[] {
  const title = { start: span.start, end: lineEnd(text, titleSpan.end) };
  const parts = [title, ...Object.values(fields).map(({ item }) => item)].sort((a, b) => a.start - b.start);
  // The frame of a table of fields is no text of its own.
  const isAll = /^[\s|:-]*$/.test(textOf(blankOut(text, parts), span).replace(/^\|.*\|\r?\n\|[\s:|-]{3,200}$/m, ""));
  return isAll ? [span] : parts;
}

/** Moves a step so that it has the index `to`. The numbers stay where they were. */
export function moveStep({ text, steps }: Handoff, from: number, to: number): TextEdit[] {
  const moved = steps[from];
  if (!moved || !steps[to]) return [];
  const edits = steps
    .toSpliced(from, 1)
    .toSpliced(to, 0, moved)
    .flatMap((step, index) => {
      const slot = steps[index];
      if (!slot || slot === step) return [];
      const number = takeNumber(text, step, slot).map((edit) => ({
        ...edit,
        start: edit.start - step.span.start,
        end: edit.end - step.span.start,
      }));
      return replaceSpan(slot.span, applyEdits(textOf(text, step.span), number));
    });
  return finishEdits(text, edits);
}

function takeNumber(text: string, step: Step, from: Step | undefined): TextEdit[] {
  const numberOf = ({ span, titleSpan }: Step): RegExpExecArray | null =>
    /\d[\d.]{0,12}\d|\d/.exec(text.slice(span.start, titleSpan.start));
  const own = numberOf(step);
  const wanted = from && numberOf(from);
  if (!own || !wanted) return [];
  const start = step.span.start + own.index;
  return [{ start, end: start + own[0].length, text: wanted[0] }];
}
