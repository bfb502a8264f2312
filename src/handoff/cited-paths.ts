import type { MarkdownDocument } from "../markdown/document";
import { spanAt, textOf } from "../markdown/spans";
import type { Span } from "../platform/text";
import type { CitedPath } from "./handoff";

const LONGEST_PATH = 400;
const BREAKS = String.raw`\s\x60"'()<>[\]{},;|*=“”‘’«»，。；：、（）「」`;
const IN_WORD = `[^${BREAKS}]`;
const SIGN = String.raw`[/\\]|\.(?=${IN_WORD})|file(?<=(?<!${IN_WORD})[A-Z][a-z]{2,5}file)|LICENSE(?<!${IN_WORD}LICENSE)`;
/**
 * A word with a slash or an inner dot, or one of the few file names with neither, in two groups. It finds the sign
 * first and then looks back for the start of the word, which is many times faster than trying every word.
 */
const TOKEN = new RegExp(`(?:${SIGN})(?<=(${IN_WORD}*))(${IN_WORD}*)`, "g");
const EXTENSION = /[^./\\]\.[a-z][a-z\d]{0,9}$/;
const ANCHORED = /^(?:\.{1,2}[/\\]|~[/\\]|[A-Za-z]:[/\\]|\/[^/]+\/)/;
const BARE_NAMES = /^(?:Makefile|Dockerfile|Gemfile|Justfile|LICENSE|\.[a-z][\w.-]+)$/;

/** What looks like a path, in prose, code spans and link targets, but not in a quoted sentence. It need not exist. */
export function findPaths({ prose, code, quotations }: MarkdownDocument): CitedPath[] {
  const paths: CitedPath[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(prose); match; match = TOKEN.exec(prose)) {
    const token = match.slice(1).join("");
    const index = TOKEN.lastIndex - token.length;
    const quotation = spanAt(quotations, index);
    if (quotation && quotation.end - quotation.start > token.length + 2) continue;
    const codeSpan = spanAt(code, index);
    const whole = codeSpan && wholeCodeSpan(prose, codeSpan);
    if (whole) TOKEN.lastIndex = Math.max(TOKEN.lastIndex, codeSpan.end);
    const path = whole ?? asPath(token, index, codeSpan !== undefined);
    if (path) paths.push(path);
  }
  return paths;
}

/** A code span can hold one path with spaces or brackets, such as `app/(shop)/[id]/page.tsx`. */
function wholeCodeSpan(prose: string, span: Span): CitedPath | undefined {
  if (span.end - span.start > LONGEST_PATH) return undefined;
  const inner = /^`([^`\n*{}<>|"'=,;]+)`$/.exec(textOf(prose, span))?.[1];
  if (!inner) return undefined;
  const [first = "", ...rest] = inner.split(" ");
  const isCommand = rest.length > 0 && (EXTENSION.test(first) || !EXTENSION.test(inner) || / [-./~]/.test(inner));
  return /[/\\]/.test(first) && !isCommand ? asPath(inner, span.start + 1, true) : undefined;
}

function asPath(token: string, start: number, inCode: boolean): CitedPath | undefined {
  if (token.length > LONGEST_PATH || token.includes("://") || /^(?:www\.|mailto:|#|-|\/\/)/.test(token))
    return undefined;
  const path = token.replace(/[.:!?]{1,3}$/, "").replace(/(?::\d{1,7}(?:[:-]\d{1,7})?|#[\w-]{1,100})$/, "");
  if (!/\p{L}/u.test(path) || path.endsWith("\\") || path.includes(":", 2)) return undefined;
  const isPath = /[/\\]/.test(path)
    ? EXTENSION.test(path) || ANCHORED.test(path) || path.endsWith("/") || (inCode && /^[^/].*\//.test(path))
    : (EXTENSION.test(path) && path.length > 3 && !path.includes("@")) || (inCode && BARE_NAMES.test(path));
  return isPath ? { path, span: { start, end: start + path.length } } : undefined;
}
