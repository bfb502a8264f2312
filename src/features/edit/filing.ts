import { isBlank } from "../../handoff/blanks";
import { findIds, writeId } from "../../handoff/citations";
import { addToSections, removeEntries } from "../../handoff/edits/sections";
import { finishEdits, replaceSpan } from "../../handoff/edits/splice";
import { appendSteps } from "../../handoff/edits/step-list";
import type { Handoff, SectionRole, Step } from "../../handoff/handoff";
import { inlineText } from "../../handoff/prd/inline-text";
import { quoteItem } from "../../handoff/prd/quote";
import { type QuoteEntry, readQuoteEntries } from "../../handoff/prd/quote-entries";
import type { PrdSection } from "../../handoff/prd/vocabulary";
import type { LogItem } from "../../log/item";
import { spansIn, textOf } from "../../markdown/spans";
import { oneLine, shorten, type Span, type TextEdit } from "../../platform/text";
import { redact } from "../../secrets/redact";
import type { GateContext } from "../gate/context";
import { coverageOf } from "../gate/coverage";
import { type FilingSection, suggestSection } from "./suggest";

/** Filed words are there to stay, so far more of them are kept than in a draft's Not Yet Filed. */
const FILED_LIMIT = 4000;

interface PlacedEntry extends QuoteEntry {
  readonly role: SectionRole | undefined;
}

/** Quotes the items under a section. Their quotes elsewhere, Not Yet Filed included, and their waivers are removed. */
export function fileItems(handoff: Handoff, items: readonly LogItem[], section: FilingSection): TextEdit[] {
  return file(handoff, items, () => section);
}

export function fileAsSuggested(handoff: Handoff, items: readonly LogItem[]): TextEdit[] {
  return file(handoff, items, suggestSection);
}

/** Quotes an item that a search found, under the section that its words suggest. Another session's goes by its ref. */
export function citeItem(handoff: Handoff, item: LogItem, ref: string): TextEdit[] {
  if (handoff.header.session?.startsWith(ref.slice(ref.indexOf("@") + 1))) return fileAsSuggested(handoff, [item]);
  const cited = { ...item, id: ref };
  return finishEdits(
    handoff.text,
    addToSections(handoff, new Map([[suggestSection(cited), [filedQuote(handoff, cited)]]])),
  );
}

/** Files every gated item that is neither cited nor waived. */
export function fileAllAsSuggested(handoff: Handoff, context: GateContext): TextEdit[] {
  const open = new Set(coverageOf(handoff, context).unreferenced);
  return fileAsSuggested(handoff, context.items?.filter(({ id }) => open.has(id)) ?? []);
}

function file(handoff: Handoff, items: readonly LogItem[], sectionOf: (item: LogItem) => FilingSection): TextEdit[] {
  const entries = entriesById(handoff);
  const additions = new Map<PrdSection, string[]>();
  const removed: PlacedEntry[] = [];
  for (const item of new Set(items)) {
    const section = sectionOf(item);
    const own = entries.get(item.id) ?? [];
    const blocks = additions.get(section) ?? [];
    additions.set(section, blocks);
    // An entry that someone added a remark to moves as it is.
    const annotated = own.filter(({ role, untouched }) => role === "unfiled" && !untouched);
    const quoted =
      annotated.some(({ span }) => spansIn(handoff.markdown.quotations, span).length > 0) ||
      own.some(({ role, parts }) => role === section && parts.length > 0);
    if (!quoted) blocks.push(filedQuote(handoff, item, own));
    blocks.push(...annotated.map(({ span }) => textOf(handoff.text, span)));
    removed.push(...annotated, ...own.filter((entry) => entry.role !== section && isReplaceable(entry)));
  }
  const spans = removed.map(({ span }) => span);
  return finishEdits(handoff.text, [...addToSections(handoff, additions), ...removeEntries(handoff, spans, additions)]);
}

/** A short reply takes along the question that the draft put under it. */
function filedQuote({ language }: Handoff, item: LogItem, own: readonly QuoteEntry[] = []): string {
  return quoteItem(item, {
    language,
    limit: FILED_LIMIT,
    repliesTo: own.find(({ repliesTo }) => repliesTo)?.repliesTo,
  });
}

/** The step whose Action opens with the item's id, as one from `makeSteps` does. */
export function stepMadeFrom({ steps }: Handoff, { id }: LogItem): Step | undefined {
  return steps.find(({ fields }) => fields.action?.text.startsWith(writeId(id)));
}

/** One step per item that has none yet, with the quote as its Action and the other fields left to fill in. */
export function makeSteps(handoff: Handoff, items: readonly LogItem[]): TextEdit[] {
  const entries = entriesById(handoff);
  const drafts = items
    .filter((item) => !stepMadeFrom(handoff, item))
    .map((item) => {
      const words = (item.parts.find(({ role }) => role === "answer") ?? item.parts[0])?.text ?? "";
      const [sentence = ""] = oneLine(redact(words.slice(0, 1000))).split(/[.!?] |[。！？]/, 1);
      const action = filedQuote(handoff, item, entries.get(item.id)).slice("- ".length);
      return {
        title: inlineText(shorten(sentence, 80)) || item.id,
        fields: { action: action.replaceAll("\n  ", "\n") },
      };
    });
  const removed = items
    .flatMap(({ id }) => entries.get(id) ?? [])
    .filter((entry) => (entry.role === "unfiled" || entry.role === "waived") && isReplaceable(entry));
  const spans = removed.map(({ span }) => span);
  return finishEdits(handoff.text, [...appendSteps(handoff, drafts), ...removeEntries(handoff, spans)]);
}

/** One line under Waived for each id, in place of its quotes and earlier waivers. No edits when the reason is blank. */
export function waiveItems(handoff: Handoff, ids: readonly string[], reason: string): TextEdit[] {
  if (isBlank(reason)) return [];
  // In quotation marks beside an id, the reason would be taken for the item's own words.
  const written = inlineText(reason.trim().replace(/^["“](.*)["”]$/s, "$1"));
  const entries = entriesById(handoff);
  const added: string[] = [];
  const rewritten: TextEdit[] = [];
  const removed: Span[] = [];
  for (const id of new Set(ids)) {
    const waiver = `- ${writeId(id)} ${written}`;
    const own = entries.get(id)?.filter(isReplaceable) ?? [];
    const earlier = own.find(({ role }) => role === "waived");
    if (earlier) rewritten.push(replaceSpan(earlier.span, waiver));
    else added.push(waiver);
    removed.push(...own.filter((entry) => entry !== earlier).map(({ span }) => span));
  }
  const additions = new Map([["waived", added] as const]);
  return finishEdits(handoff.text, [
    ...rewritten,
    ...addToSections(handoff, additions),
    ...removeEntries(handoff, removed, additions),
  ]);
}

function isReplaceable({ role, untouched }: PlacedEntry): boolean {
  return untouched || role === "waived";
}

/** This session's entries outside Next Steps. A waiver with a second id may answer for that too, and is left out. */
function entriesById(handoff: Handoff): Map<string, PlacedEntry[]> {
  const entries = new Map<string, PlacedEntry[]>();
  for (const { roles, body } of handoff.sections) {
    const [role] = roles;
    if (role === "next-steps") continue;
    for (const entry of readQuoteEntries(handoff, body)) {
      const isShared = role === "waived" && findIds(handoff.text, entry.span).length > 1;
      if (!entry.session && !isShared) entries.set(entry.id, [...(entries.get(entry.id) ?? []), { ...entry, role }]);
    }
  }
  return entries;
}
