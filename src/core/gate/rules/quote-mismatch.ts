import { replaceIds } from "../../formats/citations";
import type { Citation, Handoff } from "../../formats/handoff";
import { readQuoteEntries } from "../../formats/prd/quote-entries";
import type { LogItem } from "../../log/item";
import { countWords, lettersOf } from "../../markdown/words";
import type { Span } from "../../text";
import { idsBeside } from "../attribution";
import { itemLetters, itemsById } from "../log-index";
import { ownCitations } from "../own-citations";
import type { Report, Rule } from "../rule";

/** Fewer words in quotation marks are more often a name or a label than a quote. */
const FEWEST_WORDS = 4;

/** Words that the handoff credits to one of some items. */
interface Claim {
  readonly words: string;
  readonly span: Span;
  readonly sources: readonly Pick<Citation, "id" | "session">[];
}

export const quoteMismatch: Rule = {
  formats: ["prd", "brief"],
  check(handoff, { items }) {
    if (!items) return [];
    const known = itemsById(items);
    return claimsOf(handoff, items).flatMap(({ words, span, sources }): Report | [] => {
      // Another session's LOG is not at hand, and the words may be from there.
      if (sources.some(({ session }) => session) || countWords(words, FEWEST_WORDS) < FEWEST_WORDS) return [];
      const candidates = sources.flatMap(({ id }) => known.get(id) ?? []);
      if (candidates.length === 0 || candidates.some((item) => item.partial === true || says(item, words))) return [];
      return { code: "quote-mismatch", span, ids: candidates.map(({ id }) => id) };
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

/** Whether the item holds the words, with each stretch between `…` cuts in order. */
function says(item: LogItem, words: string): boolean {
  if (item.parts.some(({ text }) => text.includes(words))) return true;
  const said = itemLetters(item);
  const holds = (quote: string): boolean => {
    let position = 0;
    return quote.split(/…|\.\.\.|⋯/).every((stretch) => {
      const letters = lettersOf(stretch);
      const found = said.indexOf(letters, position);
      position = found + letters.length;
      return found >= 0;
    });
  };
  // A quote may mask a secret that an unredacted LOG still has, and escape what Markdown would swallow.
  const unmasked = words.replace(/\[REDACTED:[\w-]{1,60}\]/g, "…").replace(/&(?:lt|gt|amp|quot|nbsp);/g, " ");
  return holds(words) || holds(replaceIds(unmasked, () => "…"));
}
