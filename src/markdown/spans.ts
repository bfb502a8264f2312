import type { Span } from "../platform/text";

export function textOf(text: string, span: Span): string {
  return text.slice(span.start, span.end);
}

/** Matches a sticky pattern at an offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** The span without the white space at its ends. A blank span collapses to its start. */
export function trimSpan(text: string, span: Span): Span {
  const raw = textOf(text, span);
  const end = span.start + raw.trimEnd().length;
  return { start: end - raw.trim().length, end };
}

export function holds(span: Span, offset: number): boolean {
  return span.start <= offset && offset < span.end;
}

/** How many of the sorted spans start at or before the offset. */
export function countStarted(spans: readonly Span[], offset: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle]?.start ?? Infinity) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The one that holds the offset, among sorted spans that do not overlap. */
export function spanAt<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  const span = spans[countStarted(spans, offset) - 1];
  return span && offset < span.end ? span : undefined;
}

/** Those of the sorted spans that start inside `range`. */
export function spansIn<T extends Span>(spans: readonly T[], range: Span): T[] {
  return spans.slice(countStarted(spans, range.start - 1), countStarted(spans, range.end - 1));
}

/** Drops each span that starts inside an earlier one, and sorts the rest. */
export function outermost<T extends Span>(spans: readonly T[]): T[] {
  let reached = 0;
  return spans
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter((span) => {
      if (span.start < reached) return false;
      reached = span.end;
      return true;
    });
}

/** Turns the spans into spaces, keeping line ends and every offset. */
export function blankOut(text: string, spans: readonly Span[]): string {
  let result = "";
  let copied = 0;
  for (const span of outermost(spans)) {
    result += text.slice(copied, span.start) + textOf(text, span).replace(/[^\r\n]+/g, (run) => " ".repeat(run.length));
    copied = span.end;
  }
  return result + text.slice(copied);
}

/** The text of `range`, with a space for each of the sorted spans that starts in it. */
export function textWithout(text: string, range: Span, spans: readonly Span[]): string {
  let result = "";
  let copied = range.start;
  for (const { start, end } of spansIn(spans, range)) {
    result += `${text.slice(copied, start)} `;
    copied = end;
  }
  return result + text.slice(copied, range.end);
}
