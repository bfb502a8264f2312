// These read a text in which code spans and escapes are masked, so that every bracket and quotation mark is syntax.
import { oneLine, type Span } from "../platform/text";
import { matchAt } from "./spans";

export interface LinkDefinition extends Span {
  readonly label: string;
}

const TITLE = String.raw`(?:"[^"]*"|'[^']*'|\([^()]*\))`;
const DEFINITION = new RegExp(
  String.raw`\[([^[\]^][^[\]]{0,998})\]:\s*(<[^<>\n]*>|[^\s<]\S*)(?:\s+${TITLE})?[ \t]*(?:[\r\n]\s*|$)`,
  "y",
);
const BARE_ADDRESS = String.raw`(?=[^\s)<])[^\s()]*(?:\([^\s()]*\)[^\s()]*){0,32}`;
const TARGET = new RegExp(String.raw`\(\s*(?:(?:<[^<>\n]*>|${BARE_ADDRESS})(?:\s+${TITLE})?\s*)?\)`, "y");
const REFERENCE = /\[([^[\]]{0,999})\]/y;
const PLAINLY_AN_ADDRESS = /^(?:[<#]|\.{0,2}\/|www\.|[a-z]{1,20}:\/\/)|\.md(?:#|$)/i;
/** A quotation, emphasis, code, or a sentence in a script without spaces. */
const PLAINLY_WORDS = /^["'*_]|[^ -~]/;

/**
 * The link definitions that open a paragraph. `- [a1]: Postgres` has the shape of one and is meant as a remark, so in a
 * list only those with an address are taken.
 */
export function findDefinitions(paragraph: string, offset: number, inList: boolean): LinkDefinition[] {
  const definitions: LinkDefinition[] = [];
  for (let start = 0, found; (found = matchAt(DEFINITION, paragraph, start)); start += found[0].length) {
    const [whole, label = "", target = ""] = found;
    if (!PLAINLY_AN_ADDRESS.test(target) && (inList || PLAINLY_WORDS.test(target))) continue;
    definitions.push({ start: offset + start, end: offset + start + whole.trimEnd().length, label: asLabel(label) });
  }
  return definitions;
}

/** What shows as no text in one block's links and images: a link's target or reference, and the whole of an image. */
export function findLinkMarkup(source: string, offset: number, defined: ReadonlySet<string>): Span[] {
  const markup: Span[] = [];
  const openers: number[] = [];
  const brackets = /[[\]]/g;
  for (let bracket = brackets.exec(source); bracket; bracket = brackets.exec(source)) {
    if (bracket[0] === "[") openers.push(bracket.index);
    const opener = bracket[0] === "]" ? openers.pop() : undefined;
    if (opener === undefined) continue;
    const after = bracket.index + 1;
    const tail = matchAt(TARGET, source, after)?.[0] ?? referenceAfter(source, { start: opener, end: after }, defined);
    if (tail === undefined) continue;
    const isImage = source[opener - 1] === "!";
    // In `[d1][d2]` both are ids, also where the second has a definition.
    if (!isImage && /^\[[a-z]\d/.test(source.slice(opener, opener + 3)) && tail.startsWith("[")) continue;
    if (isImage || tail)
      markup.push({ start: offset + (isImage ? opener - 1 : after), end: offset + after + tail.length });
    brackets.lastIndex = after + tail.length;
  }
  return markup;
}

/** The `[label]` or `[]` after a link's text, or an empty string where the text is the label. Undefined for no link. */
function referenceAfter(source: string, text: Span, defined: ReadonlySet<string>): string | undefined {
  if (defined.size === 0) return undefined;
  const [written = "", label] = matchAt(REFERENCE, source, text.end) ?? [];
  const ownLabel = (): string => matchAt(REFERENCE, source, text.start)?.[1] ?? "";
  return defined.has(asLabel(label || ownLabel())) ? written : undefined;
}

function asLabel(written: string): string {
  return oneLine(written).toLowerCase();
}
