import { GFM, parser } from "@lezer/markdown";
import { memo, type ReactNode } from "react";
import { withLf } from "../../src/platform/text";
import { renderBlocks } from "./blocks";
import "./markdown.css";
import type { MarkdownOptions } from "./source";

const gfm = parser.configure(GFM);

interface MarkdownProps extends MarkdownOptions {
  readonly text: string;
}

/**
 * Renders untrusted Markdown as React elements. HTML is shown as the text that it is, images are never loaded, and
 * only web and mail addresses become links.
 */
export const Markdown = memo(function Markdown({ text, ...options }: MarkdownProps): ReactNode {
  // Lezer misses tables under CRLF, and the first heading behind a byte order mark.
  const source = withLf(text).replace(/^\ufeff/, " ");
  return <div className="markdown">{renderBlocks(gfm.parse(source).topNode, { text: source, ...options }, 0)}</div>;
});
