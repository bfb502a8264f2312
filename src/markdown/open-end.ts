// A code fence, comment or hidden element that nobody closed swallows whatever is written after it.
import { type MarkdownDocument, parseMarkdown } from "./document";
import { lineStart } from "./lines";
import { spanAt, textOf } from "./spans";

export interface OpenEnd {
  /** The start of the top-level block that opens it. */
  readonly start: number;
  /** The line that would close it. */
  readonly closer: string;
}

export function openEndOf({ text, blocks, hidden }: MarkdownDocument): OpenEnd | undefined {
  const tail = spanAt(hidden, text.length - 1);
  const opener = tail && spanAt(blocks, tail.start);
  if (opener?.kind === "html" && tail) {
    const closer = htmlCloser(textOf(text, tail));
    if (closer) return { start: opener.start, closer };
  }
  const last = blocks.at(-1);
  const closer = last?.kind === "fence" ? fenceCloser(textOf(text, last)) : "";
  return last && closer ? { start: last.start, closer } : undefined;
}

function htmlCloser(source: string): string {
  if (source.startsWith("<!--")) return source.includes("-->") ? "" : "-->";
  const name = /^<([a-z\d-]+)/i.exec(source)?.[1] ?? "";
  const count = (tag: string): number => source.split(new RegExp(String.raw`${tag}(?![^\s/>])`, "i")).length;
  return `</${name}>`.repeat(Math.max(0, count(`<${name}`) - count(`</${name}`)));
}

function fenceCloser(source: string): string {
  const fence = /^(?:`+|~+)/.exec(source)?.[0] ?? "";
  const lastLine = lineStart(source, source.length);
  const marks = /^ {0,3}(`+|~+)$/.exec(source.slice(lastLine))?.[1];
  return lastLine > 0 && marks?.startsWith(fence) ? "" : fence;
}

/** The text with what it left open closed, so that more can follow it. */
export function closeOpenEnd(text: string): string {
  const closer = /```|~~~|</.test(text) ? openEndOf(parseMarkdown(text))?.closer : undefined;
  return closer ? `${text}\n${closer}` : text;
}
