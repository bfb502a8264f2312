import type { Span } from "../platform/text";
import type { Leaf, MarkdownDocument } from "./document";
import { findHiddenElements, type PlacedTag } from "./hidden-elements";
import { findTags } from "./html";
import { findDefinitions, findLinkMarkup } from "./links";
import { outermost, spanAt, spansIn, textOf } from "./spans";

type Parsed = Pick<MarkdownDocument, "prose" | "leaves" | "code" | "quotations">;

/** What a rendered page does not show, besides comments. */
export interface Unseen extends Pick<MarkdownDocument, "markup" | "definitions"> {
  readonly elements: readonly Span[];
}

export function findUnseen(document: Parsed): Unseen {
  const tags = leavesWith(document, /<[a-z/!?]/gi).flatMap((leaf) => placedTags(document, leaf));
  const definitions = leavesWith(document, /\]:/g)
    .filter(({ block, start }) => block.kind === "paragraph" && document.prose[start] === "[")
    .flatMap((leaf) => findDefinitions(syntaxOf(document, leaf), leaf.start, leaf.items.length > 0));
  const defined = new Set(definitions.map(({ label }) => label));
  const links = leavesWith(document, defined.size > 0 ? /\][([]|!\[/g : /\]\(/g)
    .filter(({ block }) => block.kind !== "html")
    .flatMap((leaf) => findLinkMarkup(syntaxOf(document, leaf), leaf.start, defined));
  return {
    elements: findHiddenElements(tags),
    markup: outermost([...tags.map(({ tag }) => tag), ...links]),
    definitions,
  };
}

/** Searches the whole text at once, as most leaves have no such syntax. */
function leavesWith({ prose, leaves }: Parsed, sign: RegExp): Leaf[] {
  const found: Leaf[] = [];
  for (let match = sign.exec(prose); match; match = sign.exec(prose)) {
    const leaf = spanAt(leaves, match.index);
    if (!leaf) continue;
    found.push(leaf);
    sign.lastIndex = Math.max(sign.lastIndex, leaf.end);
  }
  return found;
}

/** A leaf's text with its code and escapes masked by `_`, and the marks of a block quote around it by spaces. */
function syntaxOf({ prose, code, quotations }: Parsed, leaf: Leaf): string {
  let source = "";
  for (const { start, end } of spansIn(code, leaf))
    source += prose.slice(leaf.start + source.length, start) + "_".repeat(end - start);
  source += textOf(prose, { start: leaf.start + source.length, end: leaf.end });
  if (leaf.block.kind !== "html") source = source.replace(/\\[!-/:-@[-`{-~]/g, "__");
  const isQuoted = spanAt(quotations, leaf.start)?.kind === "block";
  return isQuoted ? source.replace(/^[ \t>]+/gm, (marks) => " ".repeat(marks.length)) : source;
}

function placedTags(document: Parsed, leaf: Leaf): PlacedTag[] {
  const inHtmlBlock = leaf.block.kind === "html";
  return findTags(syntaxOf(document, leaf), leaf.start, inHtmlBlock).map((tag) => ({
    tag,
    limit: leaf.limit,
    inHtmlBlock,
    paragraphEnd: spanAt(document.quotations, tag.start)?.kind === "marks" ? undefined : leaf.end,
  }));
}
