import { addToSections, isAside, removeEntries } from "../../handoff/edits/sections";
import { finishEdits, insertAt } from "../../handoff/edits/splice";
import { appendWrittenSteps, removeStep } from "../../handoff/edits/step-list";
import { type Handoff, sectionsWithRole, type Step } from "../../handoff/handoff";
import { readFields } from "../../handoff/prd/fields";
import { firstLine } from "../../handoff/prd/sections";
import { type PrdSection, sectionNamed } from "../../handoff/prd/vocabulary";
import { type Block, entriesOf } from "../../markdown/blocks";
import { blocksIn } from "../../markdown/document";
import { plainText } from "../../markdown/inline";
import { lineEnd, lineStart } from "../../markdown/lines";
import { textOf } from "../../markdown/spans";
import type { Span, TextEdit } from "../../platform/text";

/** The line that a save puts under a carried step. */
export const CARRIED_STATUS = /\n- \*\*(?:Status|Situação|状态)[:：]\*\*(.*)/;

/** One thing in Carried Over that can be kept or dropped. */
export interface CarriedEntry {
  readonly span: Span;
  /** Its first line as plain text. */
  readonly title: string;
  /** Where it goes when kept. */
  readonly target: PrdSection;
  /** The subheading that it is under. */
  readonly group?: Span;
}

export function carriedEntries(handoff: Handoff): CarriedEntry[] {
  return sectionsWithRole(handoff, "carried-over").flatMap(({ body }) => readEntries(handoff, body));
}

function readEntries(handoff: Handoff, body: Span): CarriedEntry[] {
  const { markdown } = handoff;
  const found: { head: Block; end: number; group: Block | undefined }[] = [];
  const roleOf = (block: Block): PrdSection | undefined => sectionNamed(textOf(markdown.prose, block.content))?.key;
  let group: Block | undefined;
  for (const block of entriesOf(blocksIn(markdown, body)).filter((block) => !isAside(handoff, block))) {
    const open = found.at(-1);
    const isHeading = block.kind === "heading";
    // A heading owns the blocks below it, and any entry owns the code or table that follows it.
    const continues =
      open?.head.kind === "heading" ? !isHeading : !["heading", "item", "paragraph"].includes(block.kind);
    if (isHeading && roleOf(block) && block.level <= (group?.level ?? 6)) group = block;
    else if (open && open.group === group && continues) open.end = block.end;
    else found.push({ head: block, end: block.end, group });
  }
  return found.map(({ head, end, group: heading }): CarriedEntry => {
    const span = { start: head.start, end };
    const role = heading && roleOf(heading);
    const isStep = role === "next-steps" || Object.keys(readFields(markdown, span)).length > 1;
    const section = !role || role === "unfiled" || role === "carried-over" || role === "waived" ? "decisions" : role;
    const title = head.kind === "heading" ? plainText(textOf(markdown.prose, head.content)) : firstLine(markdown, span);
    return {
      span,
      title,
      target: isStep ? "next-steps" : section,
      ...(heading && { group: { start: heading.start, end: heading.end } }),
    };
  });
}

/** Moves entries, word for word, to their own sections. A step gets the next number and loses its carried status. */
export function keepCarried(handoff: Handoff, entries: readonly CarriedEntry[]): TextEdit[] {
  const additions = new Map<PrdSection, string[]>();
  for (const { target, span } of entries.filter(({ target }) => target !== "next-steps")) {
    additions.set(target, [...(additions.get(target) ?? []), textOf(handoff.text, span)]);
  }
  const steps = entries.filter(({ target }) => target === "next-steps").map(({ span }) => asStep(handoff.text, span));
  const added = [...appendWrittenSteps(handoff, steps), ...addToSections(handoff, additions)];
  return finishEdits(handoff.text, [...added, ...removal(handoff, entries)]);
}

export function dropCarried(handoff: Handoff, entries: readonly CarriedEntry[]): TextEdit[] {
  return finishEdits(handoff.text, removal(handoff, entries));
}

/** A subheading goes with its last entry. */
function removal(handoff: Handoff, entries: readonly CarriedEntry[]): TextEdit[] {
  const going = new Set(entries.map(({ span }) => span.start));
  const staying = new Set(
    carriedEntries(handoff)
      .filter(({ span }) => !going.has(span.start))
      .map(({ group }) => group?.start),
  );
  const groups = entries.flatMap(({ group }) => (group && !staying.has(group.start) ? group : []));
  return removeEntries(handoff, [...entries.map(({ span }) => span), ...groups]);
}

/** The title, then the rest of the step with no indentation. */
function asStep(text: string, span: Span): string {
  const titleEnd = Math.min(lineEnd(text, span.start), span.end);
  const line = text.slice(lineStart(text, span.start), titleEnd);
  const indent = /^ *(?:[-*+]|\d{1,9}[.)]) /.exec(line)?.[0].length ?? 0;
  const title = line
    .slice(indent)
    .replace(/^(?: *#{1,6} )?(?:\d{1,4}\. )?/, "")
    .replace(/^\*\*([^*]+)\*\*$/, "$1");
  const rest = text.slice(titleEnd, span.end).replace(new RegExp(String.raw`\r?\n {0,${indent}}`, "g"), "\n");
  return title + rest.replace(CARRIED_STATUS, "");
}

/** Ticks a step, be it the handoff's own or a carried one. */
export function tickStep({ text }: Handoff, { span, titleSpan }: Step): TextEdit[] {
  const box = text.slice(span.start, titleSpan.start + "[ ]".length).indexOf("[ ]");
  return [
    box < 0 ? insertAt(titleSpan.start, "[x] ") : { start: span.start + box + 1, end: span.start + box + 2, text: "x" },
  ];
}

/** Removes a step, be it the handoff's own or a carried one. */
export function dropStep(handoff: Handoff, { span }: Step): TextEdit[] {
  const own = handoff.steps.findIndex((step) => step.span.start === span.start);
  if (own >= 0)
    return handoff.format === "freeform"
      ? finishEdits(handoff.text, removeEntries(handoff, [span]))
      : removeStep(handoff, own);
  return dropCarried(
    handoff,
    carriedEntries(handoff).filter((entry) => entry.span.start === span.start),
  );
}
