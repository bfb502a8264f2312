import type { ItemPart } from "../../log/item";
import { type Block, entriesOf, isList } from "../../markdown/blocks";
import { blocksIn } from "../../markdown/document";
import { textOf } from "../../markdown/spans";
import type { Span } from "../../platform/text";
import { LANGUAGES } from "../../project/terms";
import { findIds } from "../citations";
import type { Citation, Handoff } from "../handoff";
import { QUOTE_LABELS } from "./vocabulary";

export interface QuotedPart extends ItemPart {
  readonly span: Span;
}

/** A list item that opens with one id, as `quoteItem` writes it. */
export interface QuoteEntry {
  readonly id: string;
  readonly session?: string;
  /** The whole list item. */
  readonly span: Span;
  /** The quoted words, without marks. The first part's role is `text` when it has no label. */
  readonly parts: readonly QuotedPart[];
  /** The words of another item that these answer. */
  readonly repliesTo?: QuotedPart & Pick<Citation, "id" | "session">;
  /** Whether it holds nothing but the id and the quoted words, so that removing it loses nobody's remark. */
  readonly untouched: boolean;
}

const CUT_NOTES = LANGUAGES.map((language) => QUOTE_LABELS[language].cut);
const REPLY_LABELS = LANGUAGES.map((language) => QUOTE_LABELS[language].repliesTo);
const ROLES = new Map(
  LANGUAGES.flatMap((language) =>
    (["text", "question", "answer", "notes", "rejected", "output"] as const).map((role) => [
      QUOTE_LABELS[language][role],
      role,
    ]),
  ),
);

/** The entries among the top-level list items in a span, such as a section's body; by default in the whole handoff. */
export function readQuoteEntries(
  handoff: Handoff,
  within: Span = { start: 0, end: handoff.text.length },
): QuoteEntry[] {
  return entriesOf(blocksIn(handoff.markdown, within).filter(isList)).flatMap(
    (item) => readEntry(handoff.text, item) ?? [],
  );
}

function readEntry(text: string, item: Block): QuoteEntry | undefined {
  const [head, ...below] = item.children;
  if (head?.kind !== "paragraph" || text[head.start] !== "[") return undefined;
  const closing = textOf(text, head).indexOf("]") + 1;
  const [citation, another] = findIds(text, { start: head.start, end: head.start + closing });
  if (!citation || another) return undefined;

  const afterId = text.slice(citation.group.end, head.end).trimStart();
  const rest = afterId.slice(CUT_NOTES.find((note) => afterId.startsWith(note))?.length ?? 0).trimStart();
  const others = below.filter((block) => !isList(block));
  const lead = rest === "" && others.length === 0 ? [] : [readPart(text, "text", head, rest, others)];
  const children = entriesOf(below.filter(isList));
  const last = children.at(-1);
  const repliesTo = last && readRepliedTo(text, last);
  const labelled = repliesTo ? children.slice(0, -1) : children;
  const found = [...lead, ...labelled.map((child) => readLabelledPart(text, child))];
  return {
    id: citation.id,
    ...(citation.session && { session: citation.session }),
    span: { start: item.start, end: item.end },
    parts: found.filter((part) => part !== undefined),
    ...(repliesTo && { repliesTo }),
    untouched: !found.includes(undefined),
  };
}

function readRepliedTo(text: string, item: Block): QuoteEntry["repliesTo"] {
  const [head, ...below] = item.children;
  if (!head || !REPLY_LABELS.some((label) => text.startsWith(`${label} [`, head.start))) return undefined;
  const [citation] = findIds(text, head);
  if (!citation || text[citation.group.end] !== ":") return undefined;
  const part = readPart(text, "text", head, text.slice(citation.group.end + 1, head.end).trimStart(), below);
  return part && { ...part, id: citation.id, session: citation.session };
}

function readLabelledPart(text: string, item: Block): QuotedPart | undefined {
  const [head, ...below] = item.children;
  if (!head) return undefined;
  const line = textOf(text, head);
  const colon = line.indexOf(":");
  const role = ROLES.get(line.slice(0, Math.max(colon, 0)));
  return role && readPart(text, role, head, line.slice(colon + 1).trimStart(), below);
}

/** `rest` is what follows the id or label in `head`: words in marks, or nothing when a block quote comes below. */
function readPart(
  text: string,
  role: ItemPart["role"],
  head: Span,
  rest: string,
  below: readonly Block[],
): QuotedPart | undefined {
  const [quote] = below;
  if (!quote) {
    const span = { start: head.end - rest.length, end: head.end };
    return /^“[^“”]*”$/.test(rest) ? { role, text: rest.slice(1, -1), span } : undefined;
  }
  if (rest !== "" || below.length > 1 || quote.kind !== "quote") return undefined;
  const lines = textOf(text, quote)
    .split(/\r?\n/)
    .map((line) => line.replace(/^[ \t]*> ?/, ""));
  const fenced = lines.length > 2 && /^`{3,}text$/.test(lines[0] ?? "");
  return { role, text: (fenced ? lines.slice(1, -1) : lines).join("\n"), span: { start: quote.start, end: quote.end } };
}
