import type { SyntaxNode } from "@lezer/common";
import type { ReactNode } from "react";

export interface MarkdownOptions {
  /** Decorates a run of plain text or inline code that starts at `offset`, counted with LF line ends. */
  readonly renderText?: (text: string, offset: number) => ReactNode;
  /** Opens the target of a link with no scheme. Without it, such links are plain text. */
  readonly onOpenPath?: (path: string) => void;
  /** The level that `#` is given, so that embedded text nests under the page's own headings. */
  readonly topHeading?: number;
}

export interface Source extends MarkdownOptions {
  readonly text: string;
}

/** What is nested deeper than this is shown as plain text, so that no input overflows the stack. */
export const MAX_DEPTH = 24;

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

export function textOf(node: SyntaxNode, source: Source): string {
  return source.text.slice(node.from, node.to);
}
