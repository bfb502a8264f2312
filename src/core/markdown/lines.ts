import type { Span } from "../text";
import { countStarted } from "./spans";

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The end of the offset's line, before its line break. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  if (end < 0) return text.length;
  return end > offset && text[end - 1] === "\r" ? end - 1 : end;
}

/** The start of the next line, or the end of the text. */
export function nextLine(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

/** The lines of a span, without their line breaks. */
export function linesOf(text: string, span: Span = { start: 0, end: text.length }): Span[] {
  let start = span.start;
  return text
    .slice(span.start, span.end)
    .split("\n")
    .map((line) => {
      const found = { start, end: start + line.length - (line.endsWith("\r") ? 1 : 0) };
      start += line.length + 1;
      return found;
    });
}

/** Returns a function from an offset to its line and column, both from 1. */
export function locator(text: string): (offset: number) => { line: number; column: number } {
  const lines = linesOf(text);
  return (offset) => {
    const line = countStarted(lines, offset);
    return { line, column: offset - (lines[line - 1]?.start ?? 0) + 1 };
  };
}
