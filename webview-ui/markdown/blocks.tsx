import type { SyntaxNode } from "@lezer/common";
import { createElement, type ReactNode } from "react";
import { renderInline } from "./inline";
import { childrenOf, MAX_DEPTH, type Source, textOf } from "./source";

/** Each block carries its offset in `data-start`, by which a page can scroll to a place in the source. */
export function renderBlocks(parent: SyntaxNode, source: Source, depth: number): ReactNode[] {
  if (depth > MAX_DEPTH) return [textOf(parent, source)];
  return childrenOf(parent).map((node, key) => {
    const block = describeBlock(node, source, depth + 1);
    return block && createElement(block.tag, { key, "data-start": node.from, ...block.props }, block.content);
  });
}

interface Block {
  readonly tag: string;
  readonly props?: object;
  readonly content?: ReactNode;
}

function describeBlock(node: SyntaxNode, source: Source, depth: number): Block | undefined {
  const level = /^(?:ATX|Setext)Heading(\d)$/.exec(node.name)?.[1];
  if (level) {
    return {
      tag: `h${Math.min(6, Number(level) + (source.topHeading ?? 1) - 1)}`,
      content: renderInline(node, source),
    };
  }
  switch (node.name) {
    case "ListMark":
    case "QuoteMark":
      return undefined;
    case "Paragraph":
    case "Task":
      return { tag: "p", content: renderInline(node, source) };
    case "Blockquote":
      return { tag: "blockquote", content: renderBlocks(node, source, depth) };
    case "BulletList":
      return { tag: "ul", content: renderBlocks(node, source, depth) };
    case "OrderedList":
      return {
        tag: "ol",
        props: { start: Number.parseInt(source.text.slice(node.from, node.from + 16), 10) },
        content: renderBlocks(node, source, depth),
      };
    case "ListItem":
      return { tag: "li", content: renderBlocks(node, source, depth) };
    case "FencedCode":
    case "CodeBlock":
      return { tag: "pre", content: node.getChildren("CodeText").map((code) => textOf(code, source)) };
    case "HorizontalRule":
      return { tag: "hr" };
    case "Table":
      return { tag: "table", content: renderTable(node, source) };
    default:
      return {
        tag: "p",
        props: { className: "raw" },
        content: source.renderText?.(textOf(node, source), node.from) ?? textOf(node, source),
      };
  }
}

function renderTable(table: SyntaxNode, source: Source): ReactNode {
  const rows = (name: string, Cell: "th" | "td"): ReactNode[] =>
    table.getChildren(name).map((row) => (
      <tr key={row.from} data-start={row.from}>
        {cellsOf(row).map((cell, column) => (
          <Cell key={column}>{cell && renderInline(cell, source)}</Cell>
        ))}
      </tr>
    ));
  return (
    <>
      <thead>{rows("TableHeader", "th")}</thead>
      <tbody>{rows("TableRow", "td")}</tbody>
    </>
  );
}

/** Lezer gives an empty cell no node: it shows as two delimiters in a row. */
function cellsOf(row: SyntaxNode): (SyntaxNode | undefined)[] {
  return childrenOf(row).flatMap((node) => {
    if (node.name === "TableCell") return [node];
    return node.prevSibling?.name === "TableDelimiter" ? [undefined] : [];
  });
}
