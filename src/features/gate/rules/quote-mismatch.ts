import { qualifiedId } from "../../../handoff/citations";
import type { Citation, Handoff } from "../../../handoff/handoff";
import { readQuoteEntries } from "../../../handoff/prd/quote-entries";
import type { LogItem } from "../../../log/item";
import { countWords } from "../../../markdown/words";
import type { Span } from "../../../platform/text";
import { idsBeside } from "../attribution";
import { itemsById } from "../log-index";
import { ownCitations } from "../own-citations";
import type { Report, Rule } from "../rule";
import { says } from "../verbatim";

/** Fewer words in quotation marks are more often a name or a label than a quote. */
const FEWEST_WORDS = 4;

type Source = Pick<Citation, "id" | "session">;

/** Words that the handoff credits to one of some items. */
interface Claim {
  readonly words: string;
  readonly span: Span;
  readonly sources: readonly Source[];
}

export const quoteMismatch: Rule = {
  formats: ["prd", "brief"],
  check(handoff, { items, inheritedItems = {} }) {
    if (!items) return [];
    const known = itemsById(items);
    const itemOf = (source: Source): LogItem | undefined =>
      source.session ? inheritedItems[qualifiedId(source)] : known.get(source.id);
    return claimsOf(handoff, items).flatMap(({ words, span, sources }): Report | [] => {
      if (countWords(words, FEWEST_WORDS) < FEWEST_WORDS) return [];
      // The words may be from an earlier session whose LOG is not at hand.
      if (sources.some((source) => source.session && !itemOf(source))) return [];
      const candidates = sources.flatMap((source) => itemOf(source) ?? []);
      if (candidates.length === 0 || candidates.some((item) => item.partial === true || says(item, words))) return [];
      return { code: "quote-mismatch", span, ids: sources.filter(itemOf).map(qualifiedId) };
    });
  },
};

function claimsOf(handoff: Handoff, items: readonly LogItem[]): Claim[] {
  const claims = new Map<number, Claim>();
  const groups = handoff.citations.map(({ group }) => group);
  // An id that was put just inside the closing mark credits the words all the same.
  const closing = handoff.quotedCitations.length > 0 ? ownCitations(handoff, items) : [];
  const inside = new Map(closing.map((citation) => [citation.group.end + 1, citation]));
  for (const { kind, start, end } of handoff.markdown.quotations) {
    if (kind !== "marks") continue;
    const last = inside.get(end);
    const sources = last ? [last] : idsBeside(handoff, groups, { start, end });
    if (sources.length > 0)
      claims.set(start, { words: handoff.text.slice(start + 1, end - 1), span: { start, end }, sources });
  }
  for (const entry of readQuoteEntries(handoff)) {
    for (const { text, span } of entry.parts) claims.set(span.start, { words: text, span, sources: [entry] });
  }
  return [...claims.values()];
}
