import type { Span } from "../platform/text";
import type { Tag } from "./html";

/** A tag with what Markdown knows of its place. */
export interface PlacedTag {
  readonly tag: Tag;
  /** The end of the quote or list item around it, where its element ends at the latest. */
  readonly limit: number;
  /** Whether it stands in an HTML block, as opposed to a sentence that may only be about it. */
  readonly inHtmlBlock: boolean;
  /** The end of its paragraph. Absent in quotation marks, where a lone tag is part of what someone said. */
  readonly paragraphEnd?: number;
}

const EMPTY_ELEMENT = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const UNSHOWN_ELEMENT =
  /^(?:script|style|template|title|noscript|noembed|noframes|iframe|object|audio|video|canvas|svg|datalist|rp|meter|progress)$/;
const HIDING_STYLES = [
  /(?:display|visibility):(?:none|hidden|collapse)/,
  /(?:^|;)(?:opacity|font|font-size|(?:max-)?(?:width|height)|zoom):(?:0(?!\.[1-9])|\.0|1px)/,
  /(?:^|;)color:transparent|scale[xy]?[(:]0(?!\.[1-9])|clip(?:-path)?:/,
  /(?:left|right|top|bottom|indent):-\d{3}/,
  // Entities, escapes and comments can spell any of those.
  /&#|&colon|\\|\/\*/,
];

/**
 * The elements whose content a browser does not show, each with its tags. A `<details>` opens on a click, so it is not
 * one of them.
 */
export function findHiddenElements(tags: readonly PlacedTag[]): Span[] {
  const hidden: Span[] = [];
  const open = new Map<string, PlacedTag[]>();
  const unclosed: PlacedTag[] = [];
  for (const placed of tags) {
    const { tag } = placed;
    if (!tag.name || EMPTY_ELEMENT.test(tag.name)) continue;
    const namesakes = open.get(tag.name) ?? [];
    open.set(tag.name, namesakes);
    while ((namesakes.at(-1)?.limit ?? Infinity) <= tag.start) unclosed.push(...namesakes.splice(-1));
    const opener = tag.closes ? namesakes.pop()?.tag : undefined;
    if (!tag.closes) namesakes.push(placed);
    else if (opener && hides(opener)) hidden.push({ start: opener.start, end: tag.end });
  }
  return [...hidden, ...[...unclosed, ...[...open.values()].flat()].flatMap(hiddenByUnclosed)];
}

/** People write "use a <dialog> here" without backticks, and that must not hide the rest of their handoff. */
function hiddenByUnclosed({ tag, limit, inHtmlBlock, paragraphEnd }: PlacedTag): Span | [] {
  const { start } = tag;
  if (inHtmlBlock) return hides(tag) ? { start, end: limit } : [];
  return paragraphEnd !== undefined && isMarkedHidden(tag) ? { start, end: paragraphEnd } : [];
}

function hides(tag: Tag): boolean {
  return (
    UNSHOWN_ELEMENT.test(tag.name) || (tag.name === "dialog" && !tag.attributes.has("open")) || isMarkedHidden(tag)
  );
}

function isMarkedHidden({ attributes }: Tag): boolean {
  if (attributes.has("hidden") || attributes.has("popover")) return true;
  const style = attributes.get("style")?.toLowerCase().replace(/\s/g, "");
  return style !== undefined && HIDING_STYLES.some((pattern) => pattern.test(style));
}
