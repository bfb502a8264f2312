import type { Leaf, MarkdownDocument } from "../../markdown/document";
import { linesOf } from "../../markdown/lines";
import { spanAt, spansIn, textOf, trimSpan } from "../../markdown/spans";
import type { Span } from "../../platform/text";
import type { FieldValue, Step, StepField } from "../handoff";
import { readLabel } from "./label";
import { fieldNamed } from "./vocabulary";

/** A line that opens with a field's label, or with another label in bold. */
interface Labelled {
  readonly field: StepField | undefined;
  readonly start: number;
  readonly valueStart: number;
  /** The end of its list item, paragraph or row. */
  readonly end: number;
  /** A line that continues a list item is deeper than the one that opens it. */
  readonly depth: number;
}

/** The fields in a step's body: list items, plain lines, table rows or subheadings. A value may run over many lines. */
export function readFields(document: MarkdownDocument, body: Span): Step["fields"] {
  const lines = spansIn(document.leaves, body).flatMap((leaf) => labelledLines(document, leaf, body));
  const chosen = new Map<StepField, Labelled>();
  for (const line of lines) {
    if (line.field && line.depth < (chosen.get(line.field)?.depth ?? Infinity)) chosen.set(line.field, line);
  }
  const starts = new Set(chosen.values());
  const fields: Partial<Record<StepField, FieldValue>> = {};
  for (const [field, line] of chosen) {
    const next = lines.find((other) => other.start > line.start && (starts.has(other) || other.depth <= line.depth));
    fields[field] = readValue(document, line, next?.start ?? body.end);
  }
  return fields;
}

function labelledLines({ prose, quotations }: MarkdownDocument, leaf: Leaf, body: Span): Labelled[] {
  if (spanAt(quotations, leaf.start)?.kind === "block") return [];
  const { block, items } = leaf;
  if (block.kind === "heading") {
    if (items.length > 0) return [];
    const field = fieldNamed(textOf(prose, block.content))?.key;
    return [{ field, start: leaf.start, valueStart: leaf.end, end: body.end, depth: -1 }];
  }
  const item = items.findLast(({ start }) => start >= body.start);
  const end = block.kind === "row" ? leaf.end - (prose[leaf.end - 1] === "|" ? 1 : 0) : (item ?? leaf).end;
  return linesOf(prose, leaf).flatMap((line) => {
    const label = readLabel(prose, line);
    const field = label && fieldNamed(label.name)?.key;
    const opensItem = item?.content.start === line.start;
    if (!label || !(field ?? (label.bold && opensItem))) return [];
    const start = opensItem ? item.start : trimSpan(prose, line).start;
    return { field, start, valueStart: label.end, end, depth: 2 * items.length + (item && !opensItem ? 1 : 0) };
  });
}

function readValue({ text, blocks }: MarkdownDocument, line: Labelled, limit: number): FieldValue {
  const upTo = (end: number): Span => trimSpan(text, { start: line.valueStart, end: Math.max(end, line.valueStart) });
  let span = upTo(Math.min(line.end, limit));
  if (span.start === span.end) {
    // A label alone on its line may be followed by a value that nobody indented. A later item of its list is none.
    const below = spansIn(blocks, { start: line.valueStart, end: limit })[0];
    const isValue = below && below.kind !== "rule" && (below.kind !== "paragraph" || line.depth === 0);
    if (isValue) span = upTo(Math.min(below.end, limit));
  }
  return { text: textOf(text, span), span, item: { start: line.start, end: span.end } };
}
