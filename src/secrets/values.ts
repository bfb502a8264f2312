// What a value looks like, whatever it is called.

import { MARKER_START } from "./marker";

const TEMPLATE =
  /\$[{(]|\{\{|#\{|^\{\w{0,60}\}|^%(?:\w{1,60}%|[sdvq]$|\()|^\$(?:[A-Z_][A-Z\d_]{0,80}|[a-z_][a-zA-Z_]{0,80}|\d)(?:$|[:/.[-])|^(?:…|\.\.\.|<[%?])/;
const BRACKETED = /^(?:<[^>]*>|\[[^\]]*\]|\{[^}]*\}|\([^)]*\))$|^[<[{(]\D*$/;
const STAND_IN_WORD =
  /(?:^|[^a-z])(?:your|here|placeholder|redacted|change[_-]?(?:me|this)|replace[_-]?me|insert|todo|tbd|seu|sua|aqui)(?:$|[^a-z])/i;
const STAND_IN =
  /^(?:(?:my|the|some|example|sample|dummy|fake|test|mock)[_-]?)?(?:pass(?:word|wd)?|pwd|senha|secret|token|(?:api[_-]?)?key|value|example|dummy|fake|test|none|null|nil|undefined|true|false|string|required|optional|empty)$/i;
const MASK = /x{6}|X{6}|\*{3}|•{3}|0{16}|(?:\.\.\.|…|[_-]xxx{1,3})$|^x{3,5}$/;

/** Whether a value only stands for a secret, as in `your-key-here`, `${TOKEN}` or `sk-xxxxxxxx`. */
export function isPlaceholder(value: string): boolean {
  if (value.includes(MARKER_START) || BRACKETED.test(value) || STAND_IN.test(value)) return true;
  if (/^\$\{\w{1,80}[:}]/.test(value)) return true;
  // A long random key can spell a short word, or hold a run of one letter or a template's signs, by chance.
  return (TEMPLATE.test(value) || MASK.test(value) || STAND_IN_WORD.test(value)) && !isVaried(value);
}

const isVaried = (value: string): boolean => new Set(value).size >= 30 && shapeOf(value) === "random";

/** Notations that say where a secret is or what it must be like. */
const NOTATIONS = [
  // A path, an address or a file.
  /^(?:~|\.{1,2})\/|^\/(?:[a-z.][a-z._\d-]{1,30}|[A-Z][a-z]{3,12})(?:\/|$)|^[a-zA-Z]:[\\/]|^[a-z\d+]{2,12}:\/\/|^arn:/,
  /\.(?:[cm]?[jt]sx?|json|md|py|rb|go|rs|pem|key|txt|ya?ml|toml|env|html?)(?::\d{1,6}){0,2}$/,
  // Another setting's name, a rule of validation, a regular expression and a selector.
  /^[A-Z]{2,30}(?:_[A-Z]{1,30}\d{0,2}){1,8}$/,
  /^[a-z_]{3,20}(?::[\w,]{1,40})?(?:\|[a-z_]{3,20}(?::[^|]{1,40})?){1,12}$|^(?:min|max|size|env|file|vault):[\w/-]+$/,
  /^\/?\^[[(.\\]|\[[aA0]-[zZ9]|^[#.][a-z][a-zA-Z_-]+$|^[a-z]{1,10}\[[a-z-]{1,20}=/,
  // A ratio, an amount, a version, a date and a colour.
  /^\d{1,6}\/\d{1,6}$|^\d[\d.,]{0,8}(?:%|[a-zA-Z]{1,2})$|^[v^~]?\d{1,4}(?:\.\d{1,4}){1,3}$|^\d{4}-\d\d-\d\d|^#[\da-f]{6}$/,
  // A pair of ports, and a YAML tag.
  /^\d{2,5}:\d{2,5}$|^!!?[A-Za-z][a-zA-Z]{1,11}$/,
  // How it is hashed or encoded, and how long it is.
  /^(?:(?:argon2(?:id?|d)?|[bs]crypt|pbkdf2|hmac|scram|md5|(?:sha|aes|rsa|[hre]s|utf|base)-?\d{1,4}|ed25519|oauth2?|gcm|cbc|[a-z]{2,12}ed)[_/+-]?){1,4}$/i,
  /^\d{1,4}(?:\+|-[a-z]{3,12}|-\d{1,4})$/,
];

export function isNotation(value: string): boolean {
  return NOTATIONS.some((notation) => notation.test(value));
}

/** `words` could be a name in a program, `mixed` adds digits or signs as people do, and `random` is a machine's. */
export type ValueShape = "words" | "mixed" | "random";

/** Digits that are part of a word or give a version. */
const TERMS =
  /(?:(?<![a-zA-Z\d])[vs]|(?<![A-Z\d])[VS])\d(?![\da-z])|[oO][aA]uth2|[aA]uth0|[bB]ase64|[sS]ha\d{3}|k8s|i18n|e2e|[uU]tf8|2[fF][aA](?![\da-z])/g;
const PIECE = /[A-Z]?[a-zß-ÿ]+|[A-Z]{1,200}(?![a-z])|\d+/g;
const SPEAKABLE =
  /^(?=.*[aeiouyà-ÿ])(?!.*[^aeiouyà-ÿ]{5})\D{3}|^(?:db|id|my|to|of|ai|pw|pwd|jwt|tls|ssh|ssl|cfg|ctx|src)$/i;

export function shapeOf(value: string): ValueShape {
  const rest = value.replace(TERMS, "-");
  const pieces = rest.match(PIECE) ?? [];
  const letters = pieces.filter((piece) => !/^\d/.test(piece));
  const spoken = letters.filter((piece) => SPEAKABLE.test(piece)).join("").length;
  const isChopped = pieces.length >= 6 && pieces.join("").length < pieces.length * 2.7;
  // People put digits at the end of a word or two, and a generator anywhere.
  const isPeppered = pieces.slice(0, -1).filter((piece) => /^\d/.test(piece)).length >= 3 && /^[a-z\d]+$/i.test(value);
  if (value.length >= 8 && (isChopped || (isPeppered && value.length >= 20) || spoken < letters.join("").length * 0.6))
    return "random";
  return /[^a-zA-ZÀ-ÿ_./: -]/.test(rest.replace(/[!?]$/, "")) ? "mixed" : "words";
}

const REFERENCE = /^[!&*@$:]{0,2}[a-z_][\w$]{0,60}(?:(?:[?!]?\.|::|->)#?[a-z_$][\w$]{0,60}){0,12}/i;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "<": ">", "{": "}" };

/** Whether an unquoted value starts a call, an index or a chain of members. `line` runs from the value's start. */
export function isExpression(value: string, line: string): boolean {
  if (/^(?:[[({<]|\\?["'`])[\s"'`[({\\]/.test(line)) return true;
  const head = REFERENCE.exec(value)?.[0];
  if (!head) return false;
  const names = head.split(/[^\w]+/).filter(Boolean);
  // Short names such as `os`, `z` and `u1` are too short to look like anything.
  const looksNamed = (name: string): boolean =>
    /^[a-z]{1,5}\d?$/.test(name) || shapeOf(name.replace(/\d{1,2}$/, "")) === "words";
  if (!names.every(looksNamed)) return false;

  const rest = line.slice(head.length).replace(/^(?:!|\?\.)(?=[([])/, "");
  const closer = rest.startsWith("</") ? undefined : CLOSERS[rest.charAt(0)];
  if (closer === undefined)
    return /^[!?]?$/.test(value.slice(head.length)) && /^[&*@$:]|\D[.:>]|[.:>]\D{1,200}$/.test(head);
  const closed = rest.indexOf(closer);
  return closed < 0 ? /^.(?:\s*$|[{["'`]|[\w.]*[, ])/.test(rest) : !/\w/.test(rest.charAt(closed + 1));
}
