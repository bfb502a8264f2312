import type { Span } from "../text";
import { type Block, parseBlocks } from "./blocks";
import { scanInline } from "./inline";
import { findQuotations, type Quotation } from "./quotations";
import { blankOut, outermost, spanAt, spansIn, textOf } from "./spans";

/** A block that holds text itself: a heading, paragraph, row, HTML block or indented code. */
export interface Leaf extends Span {
  readonly block: Block;
  /** The list items around it, outermost first. */
  readonly items: readonly Block[];
}

/** Every list is in order of position, and every offset is into `text`. */
export interface MarkdownDocument {
  readonly text: string;
  /** `text` with front matter, comments and code fences turned into spaces. Search this, not `text`. */
  readonly prose: string;
  /** With its `---` lines. */
  readonly frontMatter?: Span;
  /** The top level only, so a heading in a quote or a list is not among them. */
  readonly blocks: readonly Block[];
  readonly leaves: readonly Leaf[];
  /** Code spans and indented code. */
  readonly code: readonly Span[];
  /** Outermost ones only. */
  readonly quotations: readonly Quotation[];
}

interface Collected {
  readonly leaves: Leaf[];
  readonly code: Span[];
  readonly hidden: Span[];
  readonly quotations: Quotation[];
}

/** Reads any line ends, a byte order mark and front matter. Throws `too-deep`. */
export function parseMarkdown(text: string): MarkdownDocument {
  const bomLength = text.startsWith("\ufeff") ? 1 : 0;
  const frontMatter = findFrontMatter(text, bomLength);
  const blocks = parseBlocks(text, frontMatter?.end ?? bomLength);
  const found: Collected = { leaves: [], code: [], hidden: frontMatter ? [frontMatter] : [], quotations: [] };
  for (const block of blocks) visit(text, block, [], text.length, found);
  return {
    text,
    prose: blankOut(text, found.hidden),
    ...(frontMatter && { frontMatter }),
    blocks,
    leaves: found.leaves,
    code: found.code,
    quotations: outermost(found.quotations),
  };
}

/** The top-level blocks that start in a span, such as a section's body. */
export function blocksIn(document: MarkdownDocument, span: Span): Block[] {
  return spansIn(document.blocks, span);
}

function findFrontMatter(text: string, start: number): Span | undefined {
  const head = text.slice(start, start + 20_000);
  if (!/^---[ \t]*\r?\n(?:#[^\n]*\n)?[\p{L}_][\p{L}\w -]*:/u.test(head)) return undefined;
  const closing = /\n(?:---|\.\.\.)[ \t]*(?=\r?\n|$)/.exec(head);
  return closing ? { start, end: start + closing.index + closing[0].length } : undefined;
}

/** `limit` is the end of the quote or item around the block, which nothing inside can reach beyond. */
function visit(text: string, block: Block, items: readonly Block[], limit: number, found: Collected): void {
  const { kind, start, end, children } = block;
  if (kind === "fence") found.hidden.push(block);
  else if (kind === "heading" || kind === "paragraph" || kind === "row" || kind === "html") {
    found.leaves.push({ start, end, block, items });
    scanLeaf(text, block, limit, found);
  } else if (kind === "indented-code") {
    found.leaves.push({ start, end, block, items });
    found.code.push({ start, end });
  } else {
    if (kind === "quote") found.quotations.push({ kind: "block", start, end });
    const around = kind === "item" ? [...items, block] : items;
    for (const child of children) visit(text, child, around, end, found);
  }
}

const NEVER_SHOWN = /^(?:<(?:script|style)\b|\[(?:\/\/|comment|_)\]: *(?:#|<>))/i;
const TAG_WITH_ATTRIBUTE = /<[a-z]{1,20} [a-z-]{1,30}=[^<>]{1,1000}>/gi;

function scanLeaf(text: string, block: Block, limit: number, found: Collected): void {
  if (block.end <= (found.hidden.at(-1)?.end ?? 0)) return;
  const source = textOf(text, block);
  if (NEVER_SHOWN.test(source)) {
    found.hidden.push(block);
    return;
  }
  const { code, comments } = scanInline(source, block.start);
  for (const span of code) found.code.push(span);
  for (const span of comments) found.hidden.push(span);
  const skipped = comments.length > 0 ? outermost([...code, ...comments]) : code;
  for (const quotation of findQuotations(source, block.start, skipped)) found.quotations.push(quotation);
  if (!source.includes("<")) return;

  for (const { 0: tag, index } of source.matchAll(TAG_WITH_ATTRIBUTE)) {
    const start = block.start + index;
    if (tag.includes("[") && !spanAt(skipped, start)) found.hidden.push({ start, end: start + tag.length });
  }
  const opened = block.start + source.lastIndexOf("<!--");
  if (opened < block.start || spanAt(skipped, opened) || text[opened - 1] === "\\") return;
  const end = endOfLongComment(text.slice(block.end, limit), block.kind === "html");
  if (end !== undefined) found.hidden.push({ start: opened, end: block.end + end });
}

/** Where a comment that its block left open ends. In a paragraph it is only text, unless something closes it. */
function endOfLongComment(rest: string, inHtml: boolean): number | undefined {
  const mark = (inHtml ? /-->/ : /<!--|-->/).exec(rest);
  if (mark?.[0] === "-->") return mark.index + mark[0].length;
  return inHtml ? rest.length : undefined;
}
