import { replaceIds } from "../formats/citations";
import { type Citation, type Handoff, type SectionRole } from "../formats/handoff";
import type { LogItem } from "../log/item";
import type { Leaf } from "../markdown/document";
import { plainText } from "../markdown/inline";
import { countStarted, spanAt, textOf } from "../markdown/spans";
import { countWords } from "../markdown/words";
import { redact } from "../secrets/redact";
import type { Span } from "../text";
import { idsBeside } from "./attribution";
import { cached } from "./cached";
import { isBlank, withoutPlaceholders } from "./blanks";
import { gatedItems, idsUserWrote, itemsById } from "./log-index";

/** The most gated ids that one paragraph, list item or row can deal with. */
export const DUMP_LIMIT = 12;

export interface Dump {
  readonly span: Span;
  readonly ids: readonly string[];
  readonly reason: "too-many" | "too-few-words";
}

/** What each mention of this session's ids amounts to. The maps give the first mention. */
export interface References {
  readonly cited: Set<string>;
  /** With their reasons. */
  readonly waived: Map<string, string>;
  readonly waivedWithoutReason: Map<string, Span>;
  readonly unfiled: Map<string, Span>;
  readonly dumps: Dump[];
}

/** A paragraph, row or heading, or a list item without the items nested in it. */
interface Passage {
  readonly leaf: Leaf;
  readonly citations: Citation[];
}

const NO_LOG: readonly LogItem[] = [];
const referencesByLog = cached((handoff: Handoff) => cached((items: readonly LogItem[]) => sortOut(handoff, items)));

export function referencesOf(handoff: Handoff, items: readonly LogItem[] = NO_LOG): References {
  return referencesByLog(handoff)(items);
}

function sortOut(handoff: Handoff, items: readonly LogItem[]): References {
  const found: References = {
    cited: new Set(),
    waived: new Map(),
    waivedWithoutReason: new Map(),
    unfiled: new Map(),
    dumps: [],
  };
  const gated = new Set(gatedItems(handoff, items).map(({ id }) => id));
  const known = itemsById(items);
  // Unknown ids weigh too, or `[d1-d99]` would pass for a short LOG.
  const weighs = (id: string): boolean => gated.has(id) || (!known.has(id) && /^[dar]/.test(id));
  const bodies = handoff.sections.map(({ heading, body, roles }) => ({ start: heading.start, end: body.end, roles }));

  for (const passage of passagesOf(handoff, ownCitations(handoff, items))) {
    const roles: readonly SectionRole[] = spanAt(bodies, passage.leaf.start)?.roles ?? [];
    if (roles.includes("unfiled")) {
      for (const { id, group } of passage.citations) if (!found.unfiled.has(id)) found.unfiled.set(id, group);
    } else if (roles.includes("waived")) addWaiver(handoff, passage, weighs, found);
    else {
      const dump = asDump(handoff, passage, weighs);
      if (dump) found.dumps.push(dump);
      else for (const { id } of passage.citations) found.cited.add(id);
    }
  }
  return found;
}

/**
 * An id in a quotation is someone else's word, unless the quotation is the writer's own, as in `> Decided [d1]`:
 * one that is credited to no item and holds an id that the user never typed.
 */
export function ownCitations(handoff: Handoff, items: readonly LogItem[]): Citation[] {
  const { citations, quotedCitations, markdown } = handoff;
  const groups = citations.map(({ group }) => group);
  const isCredited = cached((quotation: Span) => {
    const leaf = markdown.leaves[countStarted(markdown.leaves, quotation.end - 1) - 1];
    const opensWithId = ({ content }: { content: Span }): boolean => spanAt(groups, content.start) !== undefined;
    return (leaf?.items.some(opensWithId) ?? false) || idsBeside(handoff, groups, quotation).length > 0;
  });
  const own = quotedCitations.filter(({ id, span }) => {
    const quotation = spanAt(markdown.quotations, span.start);
    return quotation && items !== NO_LOG && !idsUserWrote(items).has(id) && !isCredited(quotation);
  });
  return [...citations, ...own].filter(({ session }) => !session).sort((a, b) => a.span.start - b.span.start);
}

function passagesOf({ markdown }: Handoff, citations: readonly Citation[]): Iterable<Passage> {
  const passages = new Map<Span, Passage>();
  for (const citation of citations) {
    const leaf = spanAt(markdown.leaves, citation.span.start);
    if (!leaf) continue;
    const key = leaf.block.kind === "row" ? leaf : (leaf.items.at(-1) ?? leaf);
    const passage = passages.get(key) ?? { leaf, citations: [] };
    passage.citations.push(citation);
    passages.set(key, passage);
  }
  return passages.values();
}

function asDump(handoff: Handoff, { leaf, citations }: Passage, weighs: (id: string) => boolean): Dump | undefined {
  const ids = [...new Set(citations.map(({ id }) => id))].filter(weighs);
  if (ids.length === 0) return undefined;
  const span = { start: citations[0]?.group.start ?? leaf.start, end: citations.at(-1)?.group.end ?? leaf.end };
  if (ids.length > DUMP_LIMIT || citations.some(({ oversized }) => oversized)) return { span, ids, reason: "too-many" };
  const around = wordsAround(handoff, leaf);
  const words = countWords(
    withoutPlaceholders(replaceIds(textOf(handoff.markdown.prose, around), () => " ")),
    ids.length,
  );
  if (words >= ids.length) return undefined;
  // All that the user typed may be an emoji or a block of code.
  const quotation = handoff.markdown.quotations[countStarted(handoff.markdown.quotations, around.end - 1) - 1];
  const quotes = quotation && quotation.start > span.start && quotation.end - quotation.start > 2;
  return ids.length === 1 && quotes ? undefined : { span, ids, reason: "too-few-words" };
}

/** A heading owns the block below it, and a line of ids owns the block quote that it introduces or signs. */
function wordsAround({ markdown: { blocks } }: Handoff, leaf: Leaf): Span {
  const item = leaf.items.at(-1);
  if (leaf.block.kind === "row") return leaf;
  if (item) return item.content;
  const index = countStarted(blocks, leaf.start) - 1;
  const [above, own, below] = [blocks[index - 1], blocks[index], blocks[index + 1]];
  if (own?.kind === "quote") return own;
  const ownsBelow = below && (below.kind === "quote" || (leaf.block.kind === "heading" && below.kind !== "heading"));
  return { start: above?.kind === "quote" ? above.start : leaf.start, end: ownsBelow ? below.end : leaf.end };
}

/** Only the first run of ids is waived: `[d3] repeats [d1]` says nothing about d1. */
function addWaiver(
  handoff: Handoff,
  { leaf, citations }: Passage,
  weighs: (id: string) => boolean,
  found: References,
): void {
  const { prose } = handoff.markdown;
  const runLength = citations.findIndex(({ group }, index) => {
    const gap = prose.slice(citations[index - 1]?.group.end ?? group.start, group.start);
    return !/^[\s`*,，、&/]*(?:(?:and|e|和)[\s`*]*)?$/.test(gap);
  });
  const run = runLength < 0 ? citations : citations.slice(0, runLength);
  const around = wordsAround(handoff, leaf);
  const runSpan = { start: run[0]?.group.start ?? around.start, end: run.at(-1)?.group.end ?? around.start };
  const written = `${prose.slice(around.start, runSpan.start)} ${prose.slice(runSpan.end, around.end)}`;
  if (isBlank(replaceIds(written, () => " "))) {
    for (const { id, group } of run) found.waivedWithoutReason.set(id, group);
    return;
  }
  const dump = asDump(handoff, { leaf, citations: run }, weighs);
  const reason = redact(plainText(written.replace(/^[\s`*|:：—–-]+/, "").replaceAll("|", " ")));
  if (dump) found.dumps.push(dump);
  else for (const { id } of run) found.waived.set(id, reason);
}
