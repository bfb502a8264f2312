const TEMPLATE_START = /^(?:[<{[(%…]|\$[{(]|\$[A-Z_][A-Z0-9_]{0,80}$|\$[a-z_]{1,80}$|\$env:|\.\.\.)/;
const STAND_IN_WORD =
  /(?:^|[^a-z])(?:your|here|placeholder|redacted|change[_-]?(?:me|this)|replace[_-]?me|insert|todo|tbd|seu|sua|aqui)(?:$|[^a-z])/i;
const STAND_IN =
  /^(?:(?:my|the|some|example|sample|dummy|fake|test)[_-]?)?(?:pass(?:word|wd)?|pwd|senha|secret|token|(?:api[_-]?)?key|value|example|dummy|fake|test|none|null|nil|undefined|true|false|string|required|optional|empty)$/i;
const MASK = /x{6}|X{6}|\*{3}|•{3}|0{16}|(?:\.\.\.|…|[_-]xxx{1,3})$|^x{3,5}$/;

/** Whether a value only stands for a secret, as in `your-key-here`, `${TOKEN}` or `sk-xxxxxxxx`. */
export function isPlaceholder(value: string): boolean {
  if (TEMPLATE_START.test(value) || STAND_IN.test(value)) return true;
  // A long random key can spell a short word or hold a run of one letter by chance.
  return (MASK.test(value) || STAND_IN_WORD.test(value)) && new Set(value).size < 30;
}

/** Whether a value looks made by a machine rather than written as a word or a name. */
export function looksGenerated(value: string): boolean {
  if (/\d/.test(value) && /[a-z]/i.test(value)) return true;
  const capitals = value.replace(/[^A-Z]/g, "").length;
  return value.length >= 12 && capitals > value.length / 4 && /[a-z]/.test(value);
}

export interface Assignment {
  readonly kind: "password" | "secret";
  /** The end of the name, as written. */
  readonly name: string;
  /** With the spaces around it. */
  readonly operator: string;
  readonly quoted: boolean;
  readonly value: string;
}

const LOCATION =
  /^(?:~|\.{1,2})?\/[a-z.][\w.-]{0,60}(?:\/|$)|^[a-z]:(?:\\|$)|^[a-z]{2,10}:\/\/|\.(?:[jt]sx?|json|md|py|pem|txt|ya?ml|env)(?::\d{1,6})?$/;
const CODE = /^[a-z_$][\w$]{0,60}(?:[([<]|\??\.[a-z_]{2}|::|->)/i;
const CONSTANT_NAME = /^[A-Z]{2,30}(?:_[A-Z0-9]{1,30}){1,8}$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Tells `PASSWORD=hunter2` from `password: string`, `token = getToken()` and prose. */
export function isAssignedSecret({ kind, name, operator, quoted, value }: Assignment): boolean {
  if (isPlaceholder(value) || LOCATION.test(value) || CONSTANT_NAME.test(value) || /[^ -~À-ÿ]/.test(value))
    return false;
  if (!quoted && CODE.test(value) && !(value.length > 30 && looksGenerated(value) && !value.includes("(")))
    return false;

  const inEnvironment = operator === "=" && name === name.toUpperCase();
  if (kind === "password") {
    if (value.includes(" ")) return operator.includes("=") && value.length >= 8 && value === value.trim();
    if (inEnvironment || quoted) return value.length >= 4;
    return value.length >= 6 && (/\d/.test(value) || /[!@#$%^&*]./.test(value) || looksGenerated(value));
  }
  if (value.includes(" ") || /^\d{1,12}$/.test(value)) return false;
  if (inEnvironment) return value.length >= 8;
  if (name.toLowerCase() === "token" && UUID.test(value)) return false;
  return value.length >= (quoted ? 8 : 12) && looksGenerated(value);
}
