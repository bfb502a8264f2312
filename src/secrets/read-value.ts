import { type Suspect, isSecret, type Syntax } from "./judge";
import type { Secret } from "./marker";
import type { SecretName } from "./names";

/** Where a value may start, and what the text before it says about it. */
export interface ValuePlace {
  readonly name: SecretName;
  readonly nameEnd: number;
  readonly start: number;
  readonly quoted: Syntax;
  /** Absent where only a quoted value counts. */
  readonly unquoted?: Syntax;
  /** Cuts an unquoted value short, as `<` does in an element. */
  readonly stop?: RegExp;
  readonly kind?: string;
}

/** A value is judged by its start, which keeps the work for each name small however long the text runs on. */
const REACH = 160;
const OPENING = /(?:[bru@]|\$(?='))?(\\?(?:"""|["'`])|[“‘「])/y;
const CLOSING: Readonly<Record<string, string>> = { "“": "”", "‘": "’", "「": "」" };
const LONGEST_STRING = 8000;
const LINE_BREAK = /[\r\n\u0085\u2028\u2029]/;
/** Besides white space: a quote, an escape, the next pair of a list or a URL, the next command, or a closing tag. */
const UNQUOTED_END =
  /[\s\u0085`，。；、”’»」）]|["'](?![a-z\d]{1,40}[^a-z\d\s"'=:])|\\[nrt"'\\]|[;&,](?:[a-z][\w.-]{1,40}|User I[dD]|Initial Catalog)=|&&|<\/|$/i;

/** The secret at a place, if what stands there is one. */
export function secretAt(text: string, place: ValuePlace): Secret | undefined {
  const { name, nameEnd } = place;
  OPENING.lastIndex = place.start;
  const quote = OPENING.exec(text)?.[1];
  const syntax = quote ? place.quoted : place.unquoted;
  if (!syntax) return undefined;

  const start = quote ? OPENING.lastIndex : place.start;
  const line = firstLine(text.slice(start, start + REACH));
  const read = (source: string): string => (quote ? stringIn(source, quote) : wordIn(source, place.stop));
  const candidate: Suspect = {
    name,
    syntax,
    value: read(line),
    isQuoted: quote !== undefined,
    before: lastLine(text.slice(Math.max(0, nameEnd - REACH), nameEnd)),
    operator: text.slice(nameEnd, place.start),
    line,
  };
  if (!isSecret(candidate)) return undefined;
  const value = line.length < REACH ? candidate.value : read(firstLine(text.slice(start, start + LONGEST_STRING)));
  const kind = place.kind ?? (name.holds === "password" ? "password" : "secret");
  return { kind, span: { start, end: start + value.length } };
}

function firstLine(text: string): string {
  const end = text.search(LINE_BREAK);
  return end < 0 ? text : text.slice(0, end);
}

const lastLine = (text: string): string => text.split(LINE_BREAK).at(-1) ?? "";

/** Up to the closing quote. A string that was cut, or is not one at all, ends like a word. */
function stringIn(line: string, quote: string): string {
  const closing = CLOSING[quote] ?? quote;
  let end = line.indexOf(closing);
  while (end > 0 && line[end - 1] === "\\" && line.includes(closing, end + 1)) end = line.indexOf(closing, end + 1);
  return end < 0 ? wordIn(line) : line.slice(0, end);
}

/** Without the punctuation, and the closing brackets, of the sentence or the code around it. */
function wordIn(line: string, stop?: RegExp): string {
  const word = line.slice(0, line.search(UNQUOTED_END));
  let end = stop?.exec(word)?.index ?? word.length;
  if (word.endsWith("...")) return word;
  const isOpened = (closer: string): boolean => word.includes("([{<".charAt(")]}>".indexOf(closer)));
  for (; end > 0; end--) {
    const last = word.charAt(end - 1);
    if (!".,;:\\".includes(last) && (!")]}>".includes(last) || isOpened(last))) break;
  }
  return word.slice(0, end);
}
