import type { PartialParse, TreeCursor } from "@lezer/common";
import { parser } from "@lezer/markdown";
import { HandoffError } from "../platform/errors";
import type { Span } from "../platform/text";
import { linesOf } from "./lines";
import { textOf, trimSpan } from "./spans";

/** How deep quotes and lists may nest. */
export const NESTING_LIMIT = 64;

/** How many lines, blocks, brackets, tags and placeholders a text may have in all. Each takes up to 2 KB while it is read. */
export const PARTS_LIMIT = 200_000;

export type BlockKind =
  | "heading"
  | "paragraph"
  | "bullet-list"
  | "ordered-list"
  | "item"
  | "quote"
  | "fence"
  | "indented-code"
  | "table"
  | "row"
  | "html"
  | "rule";

/** Its span has no white space or line break at either end. */
export interface Block extends Span {
  readonly kind: BlockKind;
  /** 1 to 6 for a heading, else 0. */
  readonly level: number;
  /** A heading without its marks, an item without its bullet or number, any other block whole. */
  readonly content: Span;
  /** A list's items, a table's rows (the header first, no delimiter row), the blocks in an item or quote. */
  readonly children: readonly Block[];
}

const KINDS: Readonly<Record<string, BlockKind>> = {
  BulletList: "bullet-list",
  OrderedList: "ordered-list",
  ListItem: "item",
  Blockquote: "quote",
  FencedCode: "fence",
  CodeBlock: "indented-code",
  HTMLBlock: "html",
  CommentBlock: "html",
  ProcessingInstructionBlock: "html",
  HorizontalRule: "rule",
};

/** A line such as `<work_remaining>` or `</context>`: no HTML, but a mark that agents put around Markdown. */
export const SECTION_TAG = /^<(\/?)([a-z]{1,30}(?:_[a-z]{1,30}){1,6}|context|goal|status|decisions|blockers|todo)>\s*$/;

/** How many blocks each running parse has opened. */
const openedBlocks = new WeakMap<PartialParse, number>();

const blockParser = parser.configure({
  // `[d3]: duplicate` is a waiver, not a link definition.
  remove: ["LinkReference"],
  parseBlock: [
    {
      name: "Limits",
      before: "IndentedCode",
      parse(context) {
        openedBlocks.set(context, (openedBlocks.get(context) ?? 0) + 1);
        let nesting = 0;
        for (let depth = 1; depth < context.depth; depth++)
          if (!context.parentType(depth).name.endsWith("List")) nesting++;
        if (nesting > NESTING_LIMIT) throw new HandoffError({ code: "too-deep", limit: NESTING_LIMIT });
        return false;
      },
    },
    {
      // An HTML block would swallow the Markdown under the tag, up to the next blank line.
      name: "SectionTag",
      before: "HTMLBlock",
      parse(context, line) {
        if (!SECTION_TAG.test(line.text)) return false;
        context.addElement(context.elt("HTMLBlock", context.lineStart, context.lineStart + line.text.length));
        context.nextLine();
        return true;
      },
      endLeaf: (_, line) => SECTION_TAG.test(line.text),
    },
  ],
});

// Inline syntax takes most of Lezer's time and reads `[a1][d2]` as a link, so inline.ts scans for the little we need.
blockParser.parseInline = () => [];

/** The top-level blocks from `start` on. Throws `too-deep` and `too-many-parts`. */
export function parseBlocks(text: string, start: number): Block[] {
  // Lezer knows only LF. Both replacements keep every offset.
  const source = "\n".repeat(start) + text.slice(start).replaceAll("\r\n", " \n").replaceAll("\r", "\n");
  const marks = countMarks(source, start);
  const parse = blockParser.startParse(source);
  while (marks + (openedBlocks.get(parse) ?? 0) <= PARTS_LIMIT) {
    const tree = parse.advance();
    if (tree) return readChildren(source, tree.cursor());
  }
  throw new HandoffError({ code: "too-many-parts", limit: PARTS_LIMIT });
}

/** The parts that are not blocks. Stops counting past the limit. */
function countMarks(source: string, start: number): number {
  const mark = /[\n[［【<]|\{\{/g;
  mark.lastIndex = start;
  let count = 0;
  while (count <= PARTS_LIMIT && mark.test(source)) count++;
  return count;
}

function readChildren(source: string, cursor: TreeCursor): Block[] {
  const blocks: Block[] = [];
  if (!cursor.firstChild()) return blocks;
  do {
    const { name } = cursor;
    const kind = KINDS[name];
    if (!kind && name !== "Paragraph" && !name.includes("Heading")) continue;
    const span = trimSpan(source, { start: cursor.from, end: cursor.to });
    if (kind) blocks.push(container(kind, span, readChildren(source, cursor)));
    else if (name === "Paragraph") blocks.push(...paragraphOrTable(source, span));
    else blocks.push(...heading(source, span, name));
  } while (cursor.nextSibling());
  cursor.parent();
  return blocks;
}

function container(kind: BlockKind, span: Span, children: readonly Block[] = []): Block {
  const content = kind === "item" ? { start: children[0]?.start ?? span.end, end: span.end } : span;
  return { kind, start: span.start, end: span.end, level: 0, content, children };
}

function heading(source: string, span: Span, name: string): Block[] {
  const level = Number(name.at(-1));
  if (name.startsWith("ATX")) {
    const closing = /\s#{1,12}$/.exec(textOf(source, span))?.[0].length ?? 0;
    const start = span.start + level;
    const content = trimSpan(source, { start, end: Math.max(start, span.end - closing) });
    return [{ ...container("heading", span), level, content }];
  }
  const underline = span.start + textOf(source, span).lastIndexOf("\n");
  const content = trimSpan(source, { start: span.start, end: underline });
  // People put `---` right under a paragraph as a rule, so only a single line is taken for an underlined heading.
  if (!textOf(source, content).includes("\n")) return [{ ...container("heading", span), level, content }];
  return [...paragraphOrTable(source, content), container("rule", trimSpan(source, { ...span, start: underline }))];
}

/** Lezer's table extension misses a table whose delimiter row ends in white space, as every CRLF one does. */
function paragraphOrTable(source: string, span: Span): Block[] {
  if (!textOf(source, span).includes("|")) return [container("paragraph", span)];
  const lines = linesOf(source, span).map((line) => trimSpan(source, line));
  const delimiter = lines.findIndex((line, index) => index > 0 && isDelimiterRow(textOf(source, line)));
  const header = lines[delimiter - 1];
  if (!header) return [container("paragraph", span)];
  const rows = [header, ...lines.slice(delimiter + 1)].map((row) => container("row", row));
  const table = container("table", { start: header.start, end: span.end }, rows);
  const lead = lines[delimiter - 2];
  return lead ? [container("paragraph", { start: span.start, end: lead.end }), table] : [table];
}

function isDelimiterRow(line: string): boolean {
  return /^[\s|:>-]+$/.test(line) && line.includes("|") && line.includes("-");
}

/** The cells of a table row, trimmed. */
export function cellsOf(text: string, row: Span): Span[] {
  const cells: Span[] = [];
  let start = row.start;
  for (const { index } of textOf(text, row).matchAll(/(?<!\\)\|/g)) {
    if (index > 0) cells.push(trimSpan(text, { start, end: row.start + index }));
    start = row.start + index + 1;
  }
  return start < row.end ? [...cells, trimSpan(text, { start, end: row.end })] : cells;
}

export function isList(block: Block): boolean {
  return block.kind === "bullet-list" || block.kind === "ordered-list";
}

/** The blocks, with each list replaced by its items. */
export function entriesOf(blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block) => (isList(block) ? block.children : block));
}
