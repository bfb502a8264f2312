/** A stretch of text in UTF-16 offsets; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Replaces a span. The edits of one change do not overlap, and all refer to the text before it. */
export interface TextEdit extends Span {
  readonly text: string;
}

/** Edits that start at the same offset are applied in the order given. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** Leaves out what the old and new text share at their ends. It parts no CRLF or surrogate pair, as editors widen such an edit. */
export function narrowEdit(text: string, edit: TextEdit): TextEdit {
  const old = text.slice(edit.start, edit.end);
  const most = Math.min(old.length, edit.text.length);
  const opensPair = (offset: number): boolean => /[\r\ud800-\udbff]/.test(old.charAt(offset));
  let head = 0;
  while (head < most && old[head] === edit.text[head]) head++;
  if (opensPair(head - 1)) head--;
  let tail = 0;
  while (tail < most - head && old.at(-1 - tail) === edit.text.at(-1 - tail)) tail++;
  if (tail > 0 && opensPair(old.length - tail - 1)) tail--;
  return { start: edit.start + head, end: edit.end - tail, text: edit.text.slice(head, edit.text.length - tail) };
}

/** The line break that a text uses, going by its first. */
export function lineBreakOf(text: string): "\n" | "\r\n" {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

/** Folds each run of white space, line ends included, into one space. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** At most `limit` UTF-16 units, ending in `…` when cut. Never cuts inside a surrogate pair. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, Math.max(0, limit - 1));
  return `${head.replace(/[\ud800-\udbff]$/, "").trimEnd()}…`;
}

/** Lower case, with each run of characters other than letters, digits, `_` and `-` as one `-`. Safe in a file name. */
export function slug(name: string): string {
  return name
    .normalize("NFC")
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}_-]+/u)
    .filter(Boolean)
    .join("-");
}

/** The text with LF for each CRLF and lone CR. */
export function withLf(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

const PATH_AS_TARGET = /(?<=^[\w.-]{1,80}: )(?:[A-Za-z]:)?(?:[\\/][^\n\\/&|;]{1,255}){2,}\.\w{1,12}$/;
const PATH_AS_WORD = /(?<=^|[\s"'=(])(?:[A-Za-z]:)?(?:[\\/][\p{L}\p{N}_.@~+-]{1,255}){3,}/gu;

/** Cuts each absolute path to its end, as in `…/src/cart.js`, so that text for a shared file names no home folder. */
export function withoutRoots(text: string): string {
  const endOf = (path: string): string => {
    const parts = path.split(/(?=[\\/])/).filter((part) => /^[\\/]/.test(part));
    return `…${parts.slice(Math.min(parts.length - 1, Math.max(3, parts.length - 4))).join("")}`;
  };
  return text.replace(PATH_AS_TARGET, endOf).replace(PATH_AS_WORD, endOf);
}
