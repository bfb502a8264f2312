import type { Span } from "../platform/text";

export interface InlineSyntax {
  /** With their backticks. */
  readonly code: Span[];
  readonly comments: Span[];
}

/** Finds the code spans and HTML comments in one block's text, which starts at `offset`. */
export function scanInline(text: string, offset = 0): InlineSyntax {
  const found: InlineSyntax = { code: [], comments: [] };
  if (!text.includes("`") && !text.includes("<!--")) return found;
  const closeCode = codeCloser(text);
  const lastCommentEnd = text.includes("-->") ? text.lastIndexOf("-->") : -1;
  const opening = /\\[\\`<]|`+|<!--/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const { 0: mark, index } = match;
    const isComment = mark === "<!--";
    if (mark.startsWith("\\") || (isComment && lastCommentEnd < index + 2)) continue;
    const end = isComment ? text.indexOf("-->", index + 2) + 3 : closeCode(index, mark.length);
    if (end === undefined) continue;
    (isComment ? found.comments : found.code).push({ start: offset + index, end: offset + end });
    opening.lastIndex = end;
  }
  return found;
}

/** Gives the end of the next run of as many backticks. Calls must come in order, which keeps the scan linear. */
function codeCloser(text: string): (start: number, length: number) => number | undefined {
  const runs = new Map<number, number[]>();
  for (let start = text.indexOf("`"), end = start; start >= 0; start = end = text.indexOf("`", end)) {
    while (text[end] === "`") end++;
    const starts = runs.get(end - start) ?? [];
    starts.push(start);
    runs.set(end - start, starts);
  }
  for (const starts of runs.values()) starts.reverse();
  return (start, length) => {
    const starts = runs.get(length) ?? [];
    let next = starts.pop();
    while (next !== undefined && next <= start) next = starts.pop();
    return next === undefined ? undefined : next + length;
  };
}

/** One line of Markdown as a reader sees it: no emphasis, backticks, link targets, comments or escapes. */
export function plainText(markdown: string): string {
  const { code, comments } = scanInline(markdown);
  let result = "";
  let copied = 0;
  for (const span of [...code, ...comments].sort((a, b) => a.start - b.start)) {
    const inner = markdown.slice(span.start, span.end);
    const ticks = /^`*/.exec(inner)?.[0].length ?? 0;
    result += withoutMarkup(markdown.slice(copied, span.start)) + (ticks ? inner.slice(ticks, -ticks) : "");
    copied = span.end;
  }
  return (result + withoutMarkup(markdown.slice(copied))).replace(/\s+/g, " ").trim();
}

const EMPHASIS_OR_ESCAPE =
  /\\([!-/:-@[-`{-~])|\*{2,3}|~~|(?<![\p{L}\p{N}])[*_]{1,3}(?=\S)|(?<=\S)[*_]{1,3}(?![\p{L}\p{N}])/gu;

function withoutMarkup(text: string): string {
  return text.replace(/!?\[([^[\]]{0,300})\]\([^()\s]{0,500}\)/g, "$1").replace(EMPHASIS_OR_ESCAPE, "$1");
}
