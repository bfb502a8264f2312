import type { Span } from "../platform/text";
import { countStarted, textOf } from "./spans";

// A line ends at LF, CRLF or a lone CR, as in Markdown and in editors.
const LINE_BREAK = /\r\n?|\n/g;

export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && text[start - 1] !== "\n" && text[start - 1] !== "\r") start--;
  return start;
}

/** The end of the offset's line, before its line break. */
export function lineEnd(text: string, offset: number): number {
  LINE_BREAK.lastIndex = offset;
  return LINE_BREAK.exec(text)?.index ?? text.length;
}

/** The start of the next line, or the end of the text. */
export function nextLine(text: string, offset: number): number {
  LINE_BREAK.lastIndex = offset;
  return LINE_BREAK.test(text) ? LINE_BREAK.lastIndex : text.length;
}

/** The lines of a span, without their line breaks. */
export function linesOf(text: string, span: Span = { start: 0, end: text.length }): Span[] {
  const source = textOf(text, span);
  const lines: Span[] = [];
  let start = span.start;
  LINE_BREAK.lastIndex = 0;
  for (let found = LINE_BREAK.exec(source); found; found = LINE_BREAK.exec(source)) {
    lines.push({ start, end: span.start + found.index });
    start = span.start + LINE_BREAK.lastIndex;
  }
  lines.push({ start, end: span.start + source.length });
  return lines;
}

/** Returns a function from an offset to its line and column, both from 1. */
export function locator(text: string): (offset: number) => { line: number; column: number } {
  const lines = linesOf(text);
  return (offset) => {
    const line = countStarted(lines, offset);
    return { line, column: offset - (lines[line - 1]?.start ?? 0) + 1 };
  };
}
