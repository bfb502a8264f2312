// Finds the names that speak of a secret, and the value that the syntax after each one gives it.

import type { Secret } from "./marker";
import { NAME_HINT, readName, type SecretName } from "./names";
import { type ValuePlace, secretAt } from "./read-value";

/** What may stand between a name and its value. The first that matches counts, so the specific ones come first. */
interface Link extends Pick<ValuePlace, "quoted" | "unquoted" | "stop"> {
  readonly pattern: RegExp;
  /** What the text must end with before the name. */
  readonly lead?: RegExp;
  /** What the name must look like. */
  readonly name?: RegExp;
}

const QUOTE = String.raw`\\?["']`;
const GAP = String.raw`[ \t\u00a0]{0,60}`;
const LINES = String.raw`(?:\s|\\[nr]){0,80}`;
/** The end of a quoted, indexed or stressed name, or of an array's. */
const CLOSE = String.raw`(?:${QUOTE}\]?|[*\`]{1,3}|\[\d{0,4}\]|\])?`;
const TYPE = String.raw`(?:\??: ?[\w&'.<>[\]|? ]{1,40}?| string)`;
const ASSIGN = String.raw`(?::=|=>|\?=|\|\|=|<-|[=＝](?!=)|[:：](?!:))(?:\*\*(?!\*))?`;
const link = (source: string): RegExp => new RegExp(source, "iy");
const IN_CAPITALS = /^[^a-z]+$/;

const LINKS: readonly Link[] = [
  // `name: DB_PASSWORD` with `value: …`, in YAML, JSON or XML.
  {
    lead: /(?:name|key)\\?["']? ?[:=] ?\\?["']?$/i,
    pattern: link(String.raw`(?:${QUOTE})?,?${LINES}(?:${QUOTE})?(?:parameter)?value(?:${QUOTE})? ?[:=] ?`),
    quoted: "setting",
    unquoted: "setting",
  },
  // `<password>…`, `<entry key="password">…` and a property list.
  {
    lead: /<(?:\w{1,20}:)?$|(?:name|key)="$|<(?:key|name)>$/,
    pattern: link(
      String.raw`(?:"?(?: [\w:]{1,30}="[^"]{0,200}"){0,4}>|</\w{3,4}>${LINES}<\w{5,6}>)${LINES}(?:<!\[CDATA\[)?(?=[^<\s]{1,8000}${LINES}</)`,
    ),
    quoted: "literal",
    unquoted: "literal",
    stop: /\]\]>/,
  },
  // The default in `${PASSWORD:-…}`.
  { lead: /\$\{$/, pattern: /:[-=]?(?!\?)/y, quoted: "setting", unquoted: "setting", stop: /\}/ },
  // The environment, a flag, and a URL's query.
  { name: IN_CAPITALS, pattern: /=(?![=>])/y, quoted: "setting", unquoted: "setting" },
  { lead: /(?:^|\s)--?$/, pattern: /=/y, quoted: "setting", unquoted: "setting" },
  { lead: /[?&]$/, pattern: /=/y, quoted: "setting", unquoted: "setting", stop: /&[\w.-]{1,40}=/ },
  { lead: /(?:^|\s)--?$/, pattern: / {1,4}(?!-)/y, quoted: "literal", unquoted: "mention" },
  {
    lead: /\b(?:ENV|setx?|setenv) $/,
    name: IN_CAPITALS,
    pattern: / (?![=:])/y,
    quoted: "setting",
    unquoted: "mention",
  },
  // A string on the next line, after a type, or as a fallback, and YAML's block of text.
  { pattern: link(String.raw`${CLOSE}${TYPE}?${GAP}=${LINES}(?=[bru@]?${QUOTE}|\`)`), quoted: "literal" },
  { pattern: link(String.raw`${CLOSE}\)? (?:\|\||\?\?|or|[!=]==?) `), quoted: "literal" },
  { pattern: /: [|>]-?\r?\n {1,40}/y, quoted: "literal", unquoted: "literal" },
  // A string in a wrapper, as in `key = Buffer.from("…")`, which may as well look the secret up by name.
  { pattern: link(String.raw`${CLOSE} ?[=:] ?(?:new )?[a-z][\w.:]{2,40}\((?=${QUOTE})`), quoted: "mention" },
  { pattern: link(`${CLOSE}${GAP}${ASSIGN}${GAP}`), quoted: "literal", unquoted: "bare" },
  // `define("DB_PASSWORD", "…")`, `headers.set("X-Token", "…")` and `setPassword("…")`.
  {
    lead: /\(\s?\\?["']$/,
    name: IN_CAPITALS,
    pattern: link(`${QUOTE}, ?(?=${QUOTE}[^"']{1,200}["'] ?\\))`),
    quoted: "literal",
  },
  { lead: /\(\s?\\?["']$/, pattern: link(`${QUOTE}, ?(?=${QUOTE}[^"']{1,8000}["'] ?[),])`), quoted: "mention" },
  { pattern: /\(/y, quoted: "mention" },
  // SQL's `PASSWORD '…'`.
  { name: /^password$/i, pattern: / {1,4}(?=')/y, quoted: "literal" },
  // A sentence, a table's next cell, or a settings file with no sign.
  {
    pattern: link(
      String.raw`${CLOSE}(?:(?: (?:for|of|on|do|da) [\w .@-]{1,40}?)?(?: (?:is|was|to|é|es|est|ist)(?: now)?:?|:) |${GAP}[是为は|]${GAP}|[ \t]{1,60})`,
    ),
    quoted: "mention",
    unquoted: "mention",
  },
];

const LONGEST_NAME = 80;
const NAME_END = /[\wñ-]{0,80}(?:\.[a-z][\w-]{0,40}){0,4}/iy;
/** In "API key" and "secret key", the word before the space is part of the name. */
const FIRST_WORD = /\b(?:api|access|secret|private|license|client|signing|encryption|master) $/i;

export function findNamedValues(text: string): Secret[] {
  const secrets: Secret[] = [];
  const meanings = new Map<string, SecretName | undefined>();
  for (let hint = NAME_HINT.exec(text); hint; hint = NAME_HINT.exec(text)) {
    NAME_END.lastIndex = NAME_HINT.lastIndex;
    NAME_END.test(text);
    const nameEnd = (NAME_HINT.lastIndex = NAME_END.lastIndex);
    const { lead, written } = nameAround(text, hint.index, nameEnd);
    const phrase = `${FIRST_WORD.exec(lead)?.[0] ?? ""}${written}`;
    if (!meanings.has(phrase)) meanings.set(phrase, readName(phrase));
    const name = meanings.get(phrase);
    // Between two colons it is one part of a longer name, such as an ARN.
    if (!name || (/\w:$/.test(lead) && /^:\S/.test(text.slice(nameEnd, nameEnd + 2)))) continue;

    const found = LINKS.find((link) => {
      link.pattern.lastIndex = nameEnd;
      return link.pattern.test(text) && link.lead?.test(lead) !== false && link.name?.test(written) !== false;
    });
    const secret = found && secretAt(text, { ...found, name, nameEnd, start: found.pattern.lastIndex });
    if (!secret) continue;
    secrets.push(secret);
    NAME_HINT.lastIndex = secret.span.end;
  }
  return secrets;
}

/** The whole name around a hint, and the few characters before it. */
function nameAround(text: string, hint: number, end: number): { lead: string; written: string } {
  let start = hint;
  while (start > 0 && hint - start < LONGEST_NAME && /[\w.-]/.test(text.charAt(start - 1))) start--;
  // A flag's dashes, and the letter of an escaped line break, are no part of it.
  if (text[start - 1] === "\\" && /[nrt]/.test(text.charAt(start))) start++;
  while (text[start] === "-" || text[start] === ".") start++;
  return { lead: text.slice(Math.max(0, start - 24), start), written: text.slice(start, end) };
}
