import type { Span } from "../platform/text";
import { matchAt } from "./spans";

/** A tag, or a declaration or processing instruction, which has no name. */
export interface Tag extends Span {
  /** In lower case. */
  readonly name: string;
  readonly closes: boolean;
  readonly attributes: ReadonlyMap<string, string>;
}

const TAG_START = /<(\/?)([a-z][a-z\d-]*)(?![^\s/>])/iy;
/** Among Markdown, only a well-formed tag is one. In an HTML block a browser makes the best of anything. */
const SYNTAX = {
  strict: { attribute: /\s+([a-z_:][\w.:-]*)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s"'=<>`]+))?/iy, end: /\s*\/?>/y },
  lenient: { attribute: /[\s/]*([^\s/>][^\s/>=]*)(?:\s*=\s*("[^"]*"?|'[^']*'?|[^\s>]*))?/y, end: /[\s/]*>?/y },
};
const DECLARATIONS = [
  { opener: /<\?/y, closer: "?>" },
  { opener: /<!\[CDATA\[/y, closer: "]]>" },
  { opener: /<![a-z]/iy, closer: ">" },
];

/** The tags in one block's text, which starts at `offset`. */
export function findTags(source: string, offset: number, inHtmlBlock: boolean): Tag[] {
  const tags: Tag[] = [];
  const syntax = SYNTAX[inHtmlBlock ? "lenient" : "strict"];
  const neverClosed = new Set<string>();
  const declarationAt = (start: number): Tag | undefined => {
    const closer = DECLARATIONS.find(({ opener }) => matchAt(opener, source, start))?.closer;
    if (closer === undefined || neverClosed.has(closer)) return undefined;
    const closerAt = source.indexOf(closer, start);
    if (closerAt < 0) neverClosed.add(closer);
    if (closerAt < 0 && !inHtmlBlock) return undefined;
    const end = closerAt < 0 ? source.length : closerAt + closer.length;
    return { start: offset + start, end: offset + end, name: "", closes: false, attributes: new Map() };
  };
  for (let start = source.indexOf("<"); start >= 0;) {
    const tag = tagAt(source, start, offset, syntax) ?? declarationAt(start);
    if (tag) tags.push(tag);
    start = source.indexOf("<", tag ? tag.end - offset : start + 1);
  }
  return tags;
}

function tagAt(source: string, start: number, offset: number, syntax: (typeof SYNTAX)["strict"]): Tag | undefined {
  const [opening, slash, name = ""] = matchAt(TAG_START, source, start) ?? [];
  if (!opening) return undefined;
  const attributes = new Map<string, string>();
  let end = start + opening.length;
  for (let found; (found = matchAt(syntax.attribute, source, end)); end += found[0].length) {
    const key = (found[1] ?? "").toLowerCase();
    if (!attributes.has(key)) attributes.set(key, (found[2] ?? "").replace(/^["']|["']$/g, ""));
  }
  const closing = matchAt(syntax.end, source, end)?.[0];
  if (closing === undefined) return undefined;
  return {
    start: offset + start,
    end: offset + end + closing.length,
    name: name.toLowerCase(),
    closes: slash === "/",
    attributes,
  };
}
