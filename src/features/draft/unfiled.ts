import { findIds, writeId } from "../../handoff/citations";
import { type Additions, addToSections, removeEntries } from "../../handoff/edits/sections";
import { removeBlocks } from "../../handoff/edits/splice";
import { type Handoff, type Language, sectionsWithRole } from "../../handoff/handoff";
import { quoteItem } from "../../handoff/prd/quote";
import { type QuoteEntry, readQuoteEntries } from "../../handoff/prd/quote-entries";
import { turnsOf } from "../../log/conversation/turns";
import { itemText, type LogItem } from "../../log/item";
import { textOf } from "../../markdown/spans";
import type { Span } from "../../platform/text";
import { itemsById } from "../gate/log-index";
import { DUMP_LIMIT } from "../gate/passages";
import { referencesOf } from "../gate/references";
import { says } from "../gate/verbatim";
import { inMarks } from "./block";
import { writtenEntries } from "./excerpt";
import { PHRASES } from "./phrases";
import { revise } from "./revise";

/** Thousands of items are cut shorter, which keeps the PRD at a size that an editor handles. */
const MANY_ITEMS = 1000;
const SHORT_QUOTE = 160;

/**
 * Waives each routine message and quotes every other gated item that the handoff does not deal with. Takes out the
 * quotes of those that it now does.
 */
export function renewUnfiled(draft: Handoff, items: readonly LogItem[]): Handoff {
  const handoff = renewRoutine(draft, items);
  const { language } = handoff;
  const { cited, waived, waivedWithoutReason, unfiled } = referencesOf(handoff, items);
  const isOpen = ({ id, gate }: LogItem): boolean => gate && !cited.has(id) && !waived.has(id);
  const limit = items.filter(({ gate }) => gate).length > MANY_ITEMS ? SHORT_QUOTE : undefined;
  const quotes = turnsOf(items).flatMap(({ statement: item, repliesTo }) =>
    item && isOpen(item) && !unfiled.has(item.id) && !waivedWithoutReason.has(item.id)
      ? quoteItem(item, { language, limit, repliesTo: limit ? undefined : repliesTo })
      : [],
  );

  const sections = sectionsWithRole(handoff, "unfiled");
  const byId = itemsById(items);
  const settled = sections
    .flatMap(({ body }) => readQuoteEntries(handoff, body))
    .filter((entry) => {
      const item = entry.session ? undefined : byId.get(entry.id);
      return item && !isOpen(item) && onlyQuotes(entry, item);
    });
  const hint = sections.length === 0 && quotes.length > 0 ? [`<!-- ${PHRASES[language].unfiledHint} -->`] : [];
  return exchange(
    handoff,
    settled.map(({ span }) => span),
    new Map([["unfiled", [...hint, ...quotes]]]),
  );
}

/** Whether removing the entry loses no word that the LOG lacks. */
function onlyQuotes({ untouched, parts }: QuoteEntry, item: LogItem): boolean {
  return untouched && parts.every(({ text }) => says(item, text));
}

function exchange(handoff: Handoff, removed: readonly Span[], additions: Additions): Handoff {
  const cleared = revise(handoff, removeEntries(handoff, removed, additions));
  return revise(cleared, addToSections(cleared, additions));
}

/** Rewrites the lines that waive routine messages. A line that someone changed is theirs, and so are its ids. */
function renewRoutine(handoff: Handoff, items: readonly LogItem[]): Handoff {
  const byId = itemsById(items);
  const own = writtenEntries(handoff, "waived").filter((entry) => {
    const named = findIds(handoff.text, entry).flatMap(({ id }) => byId.get(id) ?? []);
    return named.length > 0 && textOf(handoff.text, entry) === routineLine(named, handoff.language);
  });
  const { cited, waived, waivedWithoutReason } = referencesOf(revise(handoff, removeBlocks(handoff.text, own)), items);
  const routine = turnsOf(items)
    .flatMap(({ statement, routine: isRoutine }) => (isRoutine && statement ? statement : []))
    .filter(({ id }) => !cited.has(id) && !waived.has(id) && !waivedWithoutReason.has(id));
  const lines = Array.from({ length: Math.ceil(routine.length / DUMP_LIMIT) }, (_, line) =>
    routineLine(routine.slice(line * DUMP_LIMIT, (line + 1) * DUMP_LIMIT), handoff.language),
  );
  const isCurrent = lines.join("\n") === own.map((entry) => textOf(handoff.text, entry)).join("\n");
  return isCurrent ? handoff : exchange(handoff, own, new Map([["waived", lines]]));
}

function routineLine(items: readonly LogItem[], language: Language): string {
  const ids = items.map(({ id }) => writeId(id)).join("");
  return `- ${ids} ${PHRASES[language].routine}: ${items.map((item) => inMarks(itemText(item))).join(", ")}.`;
}

/** How many of the user's quotes stand in the handoff because nobody has filed them yet, inherited ones included. */
export function countUnfiledQuotes(handoff: Handoff): number {
  const sections = [...sectionsWithRole(handoff, "unfiled"), ...sectionsWithRole(handoff, "carried-over")];
  return sections.flatMap(({ body }) => readQuoteEntries(handoff, body)).filter(({ parts }) => parts.length > 0).length;
}
