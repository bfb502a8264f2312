// A password that is a plain word looks like a variable, a type or prose, so only its surroundings can tell.

import { wordSet } from "./names";

/** `name = value` or `name: value`, with the text on either side of it on its line. */
export interface PlacedAssignment {
  /** Up to the end of the name. */
  readonly before: string;
  /** With the spaces around it. */
  readonly operator: string;
  readonly value: string;
  readonly after: string;
}

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

const PLAIN_WORD = /^([A-Za-z][a-z]{3,60}(?:-[a-z]{1,30}){0,8}|(?:[A-Z][a-z]{1,30}){2,8})[!?]?$/;
/** What variables and types are called, and what people say about a password. */
const COMMON_WORDS = wordSet(`pass new old confirm repeat valid reset change forgot show hide
    args argv await body buffer bytes candidate config credential credentials creds current data default digest entry
    field form given guess item line lambda login name nothing option options other param params payload plain plaintext
    prompt random raw request response result salt self settings stored temp text this token unset user username val
    varchar char boolean bool number object unknown void yield any anything blank everything hidden incorrect invalid
    mandatory missing needed only plus present same short something strong that their weak what whatever whichever wrong
    yours always never from with provided supplied entered expected generated omitted removed disabled enabled unchanged
    minimum maximum least four five seven eight nine twelve sixteen long longer different unique asterisks desc
    obrigatoria incorreta invalida vazia nova opcional minimo maximo obligatoria requerida erforderlich`);
const NAMES_A_VARIABLE = /pass(?:word|wd|phrase|code)|secret|hash|crypt|input/i;
const DESCRIBES = /(?:ed|ing|able|ible)$/;

const SERVICE = anyOf(
  "db database mysql pg postgres mongo redis smtp mail ftp ssh ldap admin root app proxy datasource",
);
/** A product, which only ends like a name. */
const OTHER_WORD = /(?<![a-z\d_])1password$/i;
const POSSESSIVE = /^['’]s\b/;
const VERB = anyOf("show hide has is use require reset forgot change");
const QUALITY = anyOf("hashed encrypted no weak strong wrong bad empty if");
/** As in `show_password` and "weak password". */
const ABOUT_A_PASSWORD = new RegExp(`(?<![a-z])(?:${VERB}[_-]?|${QUALITY}[ _-]?)pass[a-z]{0,6}$`, "i");
/** A declaration, a member, or the second of `user, password`. */
const VARIABLE =
  /(?:\b(?:const|let|var|val|final|auto|[Ss]tring) |\b(?:self|this)\.|\b(?:user|username|login|email), |->|[$@])\w{1,80}$/;
const IN_CALL_OR_OBJECT = /\w\([^()]{0,200}$|\{[^{}]{0,200}$/;
const PROPERTY = new RegExp(String.raw`(?<!${SERVICE})\.\w{1,80}$`, "i");
/** Where code ends: with its line, at a comment, or where a handoff's quote of it ends or is cut. */
const END = String.raw`\s*(?:$|//|["'\`”…])`;
const EXPRESSION_GOES_ON = new RegExp(String.raw`^(?:,${END}| (?:[-+*/%?=]|\|\||\?\?|if|or)(?:\s|${END}))`);
const STATEMENT_ENDS = new RegExp(`^;${END}`);
const OPENS_LINE = /^[\s>]*[\p{L}\d_.-]+$/u;
const ENDS_LINE = /^(?:\s*$|\s+#)/;

export function isCommonWord(word: string): boolean {
  return COMMON_WORDS.has(word.toLowerCase());
}

/** Tells `password = sunshine` from `password = candidate`, `connect(password=stored)` and "Password: required". */
export function isPlainPassword({ before, operator, value, after }: PlacedAssignment): boolean {
  const word = PLAIN_WORD.exec(value)?.[1];
  if (!word || isCommonWord(word) || NAMES_A_VARIABLE.test(word)) return false;
  if (ABOUT_A_PASSWORD.test(before)) return false;
  if (OTHER_WORD.test(before) || POSSESSIVE.test(after)) return false;
  if (/^ ?[:：] *$/.test(operator)) {
    const couldBeType = /^[A-Z]/.test(word);
    return OPENS_LINE.test(before) && ENDS_LINE.test(after) && word.length > 4 && !couldBeType && !DESCRIBES.test(word);
  }
  if (operator.trim() !== "=") return false;
  if (VARIABLE.test(before) || IN_CALL_OR_OBJECT.test(before) || EXPRESSION_GOES_ON.test(after)) return false;
  // A shell, a URL and a connection string allow no spaces, so with them `a.b = c` and `a = b;` are code.
  return operator === "=" || !(PROPERTY.test(before) || STATEMENT_ENDS.test(after));
}
