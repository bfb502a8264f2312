import { addToSections, removeEntries } from "../../handoff/edits/sections";
import { type Handoff, sectionsWithRole } from "../../handoff/handoff";
import { quoteItem } from "../../handoff/prd/quote";
import { readQuoteEntries } from "../../handoff/prd/quote-entries";
import type { LogItem } from "../../log/item";
import { textOf } from "../../markdown/spans";
import { LANGUAGES } from "../../project/terms";
import { itemsById } from "../gate/log-index";
import { referencesOf } from "../gate/references";
import { PHRASES } from "./phrases";
import { revise } from "./revise";

/** Thousands of items are cut shorter, which keeps the PRD at a size that an editor handles. */
const MANY_ITEMS = 1000;
const SHORT_QUOTE = 160;

/** Quotes each gated item that the handoff does not deal with, and takes out the quotes of those that it now does. */
export function renewUnfiled(handoff: Handoff, items: readonly LogItem[]): Handoff {
  const { language, text } = handoff;
  const { cited, waived, waivedWithoutReason, unfiled } = referencesOf(handoff, items);
  const isOpen = ({ id, gate }: LogItem): boolean => gate && !cited.has(id) && !waived.has(id);
  const limit = items.filter(({ gate }) => gate).length > MANY_ITEMS ? SHORT_QUOTE : undefined;
  const quotes = items
    .filter((item) => isOpen(item) && !unfiled.has(item.id) && !waivedWithoutReason.has(item.id))
    .map((item) => quoteItem(item, { language, limit }));

  const sections = sectionsWithRole(handoff, "unfiled");
  const byId = itemsById(items);
  const settled = sections
    .flatMap(({ body }) => readQuoteEntries(handoff, body))
    .filter(({ id, session, span }) => {
      const item = session ? undefined : byId.get(id);
      return item && !isOpen(item) && isAsQuoted(textOf(text, span), item);
    });
  const hint = sections.length === 0 && quotes.length > 0 ? [`<!-- ${PHRASES[language].unfiledHint} -->`] : [];
  const additions = new Map([["unfiled", [...hint, ...quotes]] as const]);
  const cleared = revise(
    handoff,
    removeEntries(
      handoff,
      settled.map(({ span }) => span),
      additions,
    ),
  );
  return revise(cleared, addToSections(cleared, additions));
}

function isAsQuoted(entry: string, item: LogItem): boolean {
  const written = entry.replaceAll("\r\n", "\n");
  return LANGUAGES.some((language) =>
    [undefined, SHORT_QUOTE].some((limit) => quoteItem(item, { language, limit }) === written),
  );
}

/** How many of the user's quotes stand in the handoff because nobody has filed them yet, inherited ones included. */
export function countUnfiledQuotes(handoff: Handoff): number {
  const sections = [...sectionsWithRole(handoff, "unfiled"), ...sectionsWithRole(handoff, "carried-over")];
  return sections.flatMap(({ body }) => readQuoteEntries(handoff, body)).filter(({ parts }) => parts.length > 0).length;
}
