import { type Block, SECTION_TAG } from "../../markdown/blocks";
import type { MarkdownDocument } from "../../markdown/document";
import { plainText } from "../../markdown/inline";
import { linesOf, nextLine } from "../../markdown/lines";
import { textOf, trimSpan } from "../../markdown/spans";
import type { Span } from "../../platform/text";

/** Below every real heading: a line that is all bold, then a short line that ends in a colon. */
export const BOLD_LEVEL = 7;
const COLON_LEVEL = 8;
/** A section tag stands under the file's title and over every other heading. */
const TAG_LEVEL = 1.5;

/** A heading, or a label that stands for one, with all that lies under it. */
export interface Heading extends Span {
  /** As written, with its markup. */
  readonly source: string;
  readonly title: string;
  readonly level: number;
  readonly body: Span;
  readonly children: readonly Heading[];
}

type Mark = Omit<Heading, "body" | "children">;

const BOLD_LINE = /^[^\p{L}\p{N}*_]{0,6}(\*\*|__)[^*_][^*]{0,120}\1 ?(?:[(（][^()（）]{0,100}[)）])?[:：]?$/u;
const COLON_LINE = /^(?:[^:：.。|]{1,60}[:：]|[【■◆▼][^:：。]{1,30})$/u;

export function headingTree({ blocks, prose }: MarkdownDocument): Heading[] {
  return nest(
    prose,
    blocks.flatMap((block) => marksIn(prose, block)),
    prose.length,
  );
}

function marksIn(prose: string, block: Block): Mark[] {
  const mark = (span: Span, source: string, level: number): Mark => ({
    start: span.start,
    end: span.end,
    source,
    title: plainText(source),
    level,
  });
  if (block.kind === "heading") return [mark(block, textOf(prose, block.content), block.level)];
  const tag = block.kind === "html" ? SECTION_TAG.exec(textOf(prose, block)) : null;
  if (tag) return [mark(block, tag[1] ? "" : (tag[2] ?? "").replaceAll("_", " "), TAG_LEVEL)];
  if (block.kind !== "paragraph") return [];
  return linesOf(prose, block).flatMap((line) => {
    const span = trimSpan(prose, line);
    const source = textOf(prose, span);
    if (BOLD_LINE.test(source)) return mark(span, source, BOLD_LEVEL);
    return COLON_LINE.test(source.normalize("NFC")) ? mark(span, source, COLON_LEVEL) : [];
  });
}

function nest(prose: string, marks: readonly Mark[], limit: number): Heading[] {
  const headings: Heading[] = [];
  for (let index = 0, mark = marks[0]; mark; mark = marks[index]) {
    let next = index + 1;
    while ((marks[next]?.level ?? 0) > mark.level) next++;
    const end = marks[next]?.start ?? limit;
    const body = { start: Math.min(nextLine(prose, mark.end), end), end };
    const children = nest(prose, marks.slice(index + 1, next), end);
    // A closing tag only ends the section above it.
    const closes = mark.level === TAG_LEVEL && mark.title === "";
    for (const heading of closes ? children : [{ ...mark, body, children }]) headings.push(heading);
    index = next;
  }
  return headings;
}

/** The part of a heading's body above its first subheading. */
export function leadOf({ body, children }: Heading): Span {
  return { start: body.start, end: children[0]?.start ?? body.end };
}
