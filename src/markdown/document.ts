import type { Span } from "../platform/text";
import { type Block, parseBlocks } from "./blocks";
import { scanInline } from "./inline";
import { findQuotations, type Quotation } from "./quotations";
import { blankOut, outermost, spanAt, spansIn, textOf } from "./spans";
import { findUnseen } from "./unseen";

/** A block that holds text itself: a heading, paragraph, row, HTML block or indented code. */
export interface Leaf extends Span {
  readonly block: Block;
  /** The list items around it, outermost first. */
  readonly items: readonly Block[];
  /** The end of the quote or list item around it, which nothing that it leaves open can reach beyond. */
  readonly limit: number;
}

/** Every list is in order of position, and every offset is into `text`. */
export interface MarkdownDocument {
  readonly text: string;
  /** `text` with front matter, code fences and all that is `hidden` turned into spaces. Search this, not `text`. */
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
  /** Comments, and HTML elements that hide their content. */
  readonly hidden: readonly Span[];
  /** Tags, link targets and images: a page shows none of their words, but `prose` keeps them. */
  readonly markup: readonly Span[];
  /** Lines such as `[label]: address`, which `prose` keeps too. */
  readonly definitions: readonly Span[];
}

interface Collected {
  readonly leaves: Leaf[];
  readonly code: Span[];
  readonly fences: Span[];
  readonly comments: Span[];
  readonly quotations: Quotation[];
}

/** Reads any line ends, a byte order mark and front matter. Throws `too-deep` and `too-many-parts`. */
export function parseMarkdown(text: string): MarkdownDocument {
  const bomLength = text.startsWith("\ufeff") ? 1 : 0;
  const frontMatter = findFrontMatter(text, bomLength);
  const blocks = parseBlocks(text, frontMatter?.end ?? bomLength);
  const found: Collected = { leaves: [], code: [], fences: [], comments: [], quotations: [] };
  for (const block of blocks) visit(text, block, [], text.length, found);

  const { leaves, code, fences, comments } = found;
  const prose = blankOut(text, [...(frontMatter ? [frontMatter] : []), ...fences, ...comments]);
  const quotations = outermost(found.quotations);
  const { elements, markup, definitions } = findUnseen({ prose, leaves, code, quotations });
  const hidden = outermost([...comments, ...elements]);
  const unseen = outermost([...hidden, ...markup, ...definitions]);
  return {
    text,
    prose: blankOut(prose, elements),
    ...(frontMatter && { frontMatter }),
    blocks,
    leaves,
    code,
    quotations: quotations.filter(({ start }) => !spanAt(unseen, start)),
    hidden,
    markup,
    definitions,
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

function visit(text: string, block: Block, items: readonly Block[], limit: number, found: Collected): void {
  const { kind, start, end, children } = block;
  if (kind === "fence") found.fences.push(block);
  else if (kind === "heading" || kind === "paragraph" || kind === "row" || kind === "html") {
    found.leaves.push({ start, end, block, items, limit });
    scanLeaf(text, block, limit, found);
  } else if (kind === "indented-code") {
    found.leaves.push({ start, end, block, items, limit });
    found.code.push({ start, end });
  } else {
    if (kind === "quote") found.quotations.push({ kind: "block", start, end });
    const around = kind === "item" ? [...items, block] : items;
    for (const child of children) visit(text, child, around, end, found);
  }
}

/** A link definition that nothing uses, which is how people write a comment without HTML. */
const MARKDOWN_COMMENT = /^\[(?:\/\/|comment|_)\]: *(?:#|<>)/i;

function scanLeaf(text: string, block: Block, limit: number, found: Collected): void {
  if (block.end <= (found.comments.at(-1)?.end ?? 0)) return;
  const source = textOf(text, block);
  if (MARKDOWN_COMMENT.test(source)) {
    found.comments.push(block);
    return;
  }
  const { code, comments } = scanInline(source, block.start);
  for (const span of code) found.code.push(span);
  for (const span of comments) found.comments.push(span);
  const skipped = comments.length > 0 ? outermost([...code, ...comments]) : code;
  for (const quotation of findQuotations(source, block.start, skipped)) found.quotations.push(quotation);
  if (!source.includes("<!--")) return;

  const opened = block.start + source.lastIndexOf("<!--");
  if (opened < block.start || spanAt(skipped, opened) || text[opened - 1] === "\\") return;
  const end = endOfLongComment(text.slice(block.end, limit), block.kind === "html");
  if (end !== undefined) found.comments.push({ start: opened, end: block.end + end });
}

/** Where a comment that its block left open ends. In a paragraph it is only text, unless something closes it. */
function endOfLongComment(rest: string, inHtml: boolean): number | undefined {
  const mark = (inHtml ? /-->/ : /<!--|-->/).exec(rest);
  if (mark?.[0] === "-->") return mark.index + mark[0].length;
  return inHtml ? rest.length : undefined;
}

/** Whether an offset is in a fenced code block, at any depth of lists and quotes. */
export function isInCodeBlock({ blocks }: MarkdownDocument, offset: number): boolean {
  const holds = (inner: readonly Block[]): boolean =>
    inner.some(
      (block) => block.start <= offset && offset <= block.end && (block.kind === "fence" || holds(block.children)),
    );
  return holds(blocks);
}
