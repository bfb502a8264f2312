import { ID_PREFIXES } from "../log/item";
import type { MarkdownDocument } from "../markdown/document";
import { spanAt, textOf } from "../markdown/spans";
import type { Span } from "../platform/text";
import type { Citation } from "./handoff";

const ID = String.raw`[${Object.values(ID_PREFIXES).join("")}]\d{1,15}`;
const SESSION = String.raw`(?:@\w(?:[\w-]{0,78}\w)?)?`;
const RANGE_WORDS = "to|through|thru|a|at[eé]";
const RANGE = String.raw` ?(?:[-‐‑‒–—−~～…至到]|--|\.{2,3}) ?| (?:${RANGE_WORDS}) `;
const ENTRY = new RegExp(String.raw`^(${ID})(${SESSION})(?:(?:${RANGE})([a-z]?)(\d{1,15})(${SESSION}))?$`);
const LEAD_IN = String.raw` ?(?:(?:[Ss]ee|[Pp]er|cf\.?|[Vv]er|[Vv]eja) |[参详]?见 ?)?`;
const BRACKETS = new RegExp(
  String.raw`[[［【]${LEAD_IN}(?=${ID})[\w\s@,;，、；&/和与及或至到é.…~～‐‑‒–—−-]+[\]］】]`,
  "g",
);
const OPENING = new RegExp(`^.${LEAD_IN}`);
const SEPARATOR = new RegExp(
  String.raw`[,;，、；&/和与及或]|\s(?:and|or|e|ou)\s|(?<=\w)(?<! (?:${RANGE_WORDS}))\s(?=[a-z]\d)`,
);

/** A wider range gives its two ends only, so that `[d1-d999999999]` costs nothing. */
const WIDEST_RANGE = 100;
/** The same goes for every range once a text has given this many ids. */
const MOST_IDS = 100_000;

/** Every bracketed id in a span of the text, whatever surrounds it. The span becomes their `block`. */
export function findIds(
  text: string,
  block: Span = { start: 0, end: text.length },
  found: Citation[] = [],
): Citation[] {
  const source = textOf(text, block);
  BRACKETS.lastIndex = 0;
  for (let match = BRACKETS.exec(source); match; match = BRACKETS.exec(source)) {
    const group = { start: block.start + match.index, end: block.start + BRACKETS.lastIndex };
    for (const entry of splitEntries(match[0], group.start)) addEntry(entry, group, block, found);
  }
  return found;
}

interface Entry {
  readonly match: RegExpExecArray;
  readonly span: Span;
}

/** The ids and ranges in a pair of brackets, or none if it holds anything else. */
function splitEntries(brackets: string, offset: number): Entry[] {
  const entries: Entry[] = [];
  let position = OPENING.exec(brackets)?.[0].length ?? 1;
  const inner = brackets.slice(position, -1);
  for (const part of SEPARATOR.test(inner) ? inner.split(SEPARATOR) : [inner]) {
    const written = part.trim();
    if (!written) continue;
    const match = ENTRY.exec(written);
    if (!match) return [];
    position = brackets.indexOf(written, position) + written.length;
    entries.push({ match, span: { start: offset + position - written.length, end: offset + position } });
  }
  return entries;
}

function addEntry({ match, span }: Entry, group: Span, block: Span, found: Citation[]): void {
  const [, first = "", firstSession, lastPrefix, lastNumber, lastSession] = match;
  const session = (lastSession || firstSession)?.slice(1);
  const cite = (id: string): Citation => (session ? { id, session, span, group, block } : { id, span, group, block });
  if (lastNumber === undefined) {
    found.push(cite(first));
    return;
  }
  const prefix = first.charAt(0);
  const last = (lastPrefix || prefix) + lastNumber;
  const [from, to] = [Number(first.slice(1)), Number(lastNumber)];
  if (!last.startsWith(prefix) || to < from) found.push(cite(first), cite(last));
  else if (to - from >= WIDEST_RANGE || found.length > MOST_IDS) {
    found.push({ ...cite(first), oversized: true }, { ...cite(last), oversized: true });
  } else for (let number = from; number <= to; number++) found.push(cite(`${prefix}${number}`));
}

/** The ids outside comments, hidden elements and code fences, parted by whether a quotation holds them. */
export function findCitations(document: MarkdownDocument): { citations: Citation[]; quotedCitations: Citation[] } {
  const all: Citation[] = [];
  for (const { start, end } of document.leaves) findIds(document.prose, { start, end }, all);
  const isQuoted = ({ span }: Citation): boolean => spanAt(document.quotations, span.start) !== undefined;
  return { citations: all.filter((citation) => !isQuoted(citation)), quotedCitations: all.filter(isQuoted) };
}

/** Replaces each pair of brackets that holds ids. */
export function replaceIds(text: string, replace: (brackets: string) => string): string {
  return text.replace(BRACKETS, (brackets) => (splitEntries(brackets, 0).length > 0 ? replace(brackets) : brackets));
}

/** `d3`, or `d3@1a2b3c4d` for an inherited id. */
export function qualifiedId({ id, session }: Pick<Citation, "id" | "session">): string {
  return session ? `${id}@${session}` : id;
}

export function writeId(id: string): string {
  return `[${id}]`;
}
