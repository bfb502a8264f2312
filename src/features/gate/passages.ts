import { isBlank, withoutPlaceholders } from "../../handoff/blanks";
import { replaceIds } from "../../handoff/citations";
import type { Citation, Handoff } from "../../handoff/handoff";
import type { Leaf } from "../../markdown/document";
import { countStarted, spanAt, textWithout } from "../../markdown/spans";
import { countWords } from "../../markdown/words";
import type { Span } from "../../platform/text";

/** The most gated ids that one passage can deal with. */
export const DUMP_LIMIT = 12;

/** A paragraph, list item, row or heading that cites ids. The span has the words that go with them. */
export interface Passage extends Span {
  /** Not those of nested list items, which are passages of their own. */
  readonly citations: readonly Citation[];
}

export interface Dump {
  readonly span: Span;
  readonly ids: readonly string[];
  readonly reason: "too-many" | "too-few-words";
}

export function passagesOf(handoff: Handoff, citations: readonly Citation[]): Iterable<Passage> {
  const passages = new Map<Span, Span & { citations: Citation[] }>();
  for (const citation of citations) {
    const leaf = spanAt(handoff.markdown.leaves, citation.span.start);
    if (!leaf) continue;
    const own = leaf.block.kind === "row" ? leaf : leaf.items.at(-1)?.content;
    const passage = passages.get(own ?? leaf);
    if (passage) passage.citations.push(citation);
    else {
      const { start, end } = own ?? withNeighbours(handoff, leaf);
      passages.set(own ?? leaf, { start, end, citations: [citation] });
    }
  }
  return passages.values();
}

/** A heading owns the block below it, and a line of ids owns the block quote that it introduces or signs. */
function withNeighbours({ markdown: { blocks, quotations } }: Handoff, leaf: Leaf): Span {
  if (spanAt(quotations, leaf.start)?.kind === "block") return leaf;
  const index = countStarted(blocks, leaf.start) - 1;
  const [above, below] = [blocks[index - 1], blocks[index + 1]];
  const isHeading = leaf.block.kind === "heading";
  const ownsBelow = below && (below.kind === "quote" || (isHeading && below.kind !== "heading"));
  return {
    start: above?.kind === "quote" && !isHeading ? above.start : leaf.start,
    end: ownsBelow ? below.end : leaf.end,
  };
}

/** What a passage needs for the ids in it. */
export interface Demands {
  /** Whether the id must be dealt with at all. */
  readonly isGated: (id: string) => boolean;
  /** Whether it takes one of the `DUMP_LIMIT` places. */
  readonly takesRoom: (id: string) => boolean;
  readonly areWordsEnough: (words: string, ids: readonly string[]) => boolean;
}

/** From a passage's first id to its last. */
export function spanOfIds({ citations, start, end }: Passage): Span {
  return { start: citations[0]?.group.start ?? start, end: citations.at(-1)?.group.end ?? end };
}

export function hasWordForEach(words: string, ids: readonly string[]): boolean {
  return !isBlank(words) && countWords(words, ids.length) >= ids.length;
}

/** Undefined for a passage that has room and words for its ids. */
export function asDump({ markdown }: Handoff, passage: Passage, demands: Demands): Dump | undefined {
  const { citations } = passage;
  const ids = [...new Set(citations.map(({ id }) => id))].filter(demands.isGated);
  if (ids.length === 0) return undefined;
  const span = spanOfIds(passage);
  const isCrowded = ids.length > DUMP_LIMIT && ids.filter(demands.takesRoom).length > DUMP_LIMIT;
  if (isCrowded || citations.some(({ oversized }) => oversized)) return { span, ids, reason: "too-many" };

  // All that the user typed may be an emoji or a block of code.
  const quotation = markdown.quotations[countStarted(markdown.quotations, passage.end - 1) - 1];
  if (ids.length === 1 && quotation && quotation.start > span.start && quotation.end - quotation.start > 2)
    return undefined;
  const words = withoutPlaceholders(replaceIds(textWithout(markdown.prose, passage, markdown.markup), () => " "));
  return demands.areWordsEnough(words, ids) ? undefined : { span, ids, reason: "too-few-words" };
}
