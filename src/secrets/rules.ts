import { isPlainPassword } from "./plain-passwords";
import { isAssignedSecret, isPlaceholder, looksGenerated } from "./values";

export interface SecretRule {
  /** The word in `[REDACTED:<kind>]`. */
  readonly kind: string;
  /** The secret is the last group that matched, which ends the match, or else the whole match. Every run is bounded. */
  readonly pattern: RegExp;
  readonly accepts: (secret: string, match: RegExpExecArray) => boolean;
}

/** As in "the password is base64-encoded", "is SHA256" or "is 8-character". */
const DESCRIPTION = /^(?:-|\d{1,4}[-+]|(?:base|sha|md|aes|argon|pbkdf|utf|rs|hs)-?\d)|-[a-z]{2,20}ed$/i;

const LINE_REACH = 200;
const LINE_BREAK = /[\r\n\u0085\u2028\u2029]/;

const real = (secret: string): boolean => !isPlaceholder(secret);

/** A provider's key, known by its prefix. It does not start in the middle of a word. */
function key(kind: string, shape: RegExp, accepts: SecretRule["accepts"] = real): SecretRule {
  // Checked here and not by a lookbehind, which would keep the engine from skipping ahead to the prefix.
  const startsWord = ({ input, index }: RegExpExecArray): boolean =>
    !/(?<!\\)[a-z\d]$/i.test(input.slice(Math.max(0, index - 2), index));
  return {
    kind,
    pattern: new RegExp(shape, "g"),
    accepts: (secret, match) => startsWord(match) && accepts(secret, match),
  };
}

/** Secrets that are known by their own shape. */
const KEYS: readonly SecretRule[] = [
  key("anthropic-key", /sk-ant-[\w-]{16,400}/),
  key("openai-key", /sk-(?:proj|svcacct|admin|or-v1)-[\w-]{16,400}/),
  key("openai-key", /sk-[A-Za-z0-9]{20,200}/),
  key("github-token", /gh[pousr]_[A-Za-z0-9]{20,255}|github_pat_\w{22,255}/),
  key("gitlab-token", /gl(?:pat|ptt|dt|rt)-[\w-]{20,200}/),
  key("aws-key", /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/),
  key("google-key", /AIza[\w-]{30,60}|GOCSPX-[\w-]{20,60}|ya29\.[\w-]{30,2000}/),
  key("stripe-key", /[sr]k_(?:live|test|prod)_[A-Za-z0-9]{16,250}|whsec_[A-Za-z0-9+/=]{24,100}/),
  key("slack-token", /xox[abeoprs]-[A-Za-z0-9-]{10,250}|xapp-\d-[A-Za-z0-9-]{20,250}/),
  key("webhook", /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{24,200})/),
  key("npm-token", /npm_[A-Za-z0-9]{30,100}/),
  key("pypi-token", /pypi-Ag[\w-]{40,1000}/),
  key("huggingface-token", /hf_[A-Za-z0-9]{30,100}/),
  key("sendgrid-key", /SG\.[\w-]{16,32}\.[\w-]{16,64}/),
  key("shopify-token", /shp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,64}/),
  key("twilio-key", /SK[0-9a-f]{32}\b/),
  { kind: "telegram-token", pattern: /:AA(?<=\d{8}:AA)([\w-]{32,34})/g, accepts: real },
  key(
    "api-key",
    /(?:gsk_|xai-|pplx-|r8_|lin_api_|do[opr]_v1_|dapi|hv[sb]\.|sbp_|sb_secret_|ntn_|dckr_pat_|glsa_|sntry[su]_|figd_|ATATT|AGE-SECRET-KEY-|ops_ey)[\w=-]{24,1000}/,
    (secret) => real(secret) && looksGenerated(secret),
  ),
  key("jwt", /eyJ(?<!(?<!\\)[\w-]eyJ)[\w-]{8,2000}\.[\w-]{2,16000}\.[\w-]{0,2000}/),
];

/** Secrets that are known by what stands before them. */
const VALUES: readonly SecretRule[] = [
  {
    kind: "url-password",
    // The password may hold an unescaped `@`, so it runs to the last one before the host.
    pattern: /:\/\/[^\s:/?#[\]]{0,200}:([^\s/"'`]{1,200})(?=@[\w[])/g,
    accepts: (secret) => real(secret) && !/^\d{1,5}[?#]/.test(secret),
  },
  {
    kind: "bearer-token",
    pattern: /bearer[ \t]{1,4}([\w.~+/=-]{7,4000}[\w~+/=-])/gi,
    accepts: (secret) => real(secret) && looksGenerated(secret),
  },
  {
    kind: "authorization",
    pattern: /authorization["']?[ \t]{0,4}[:=][ \t]{0,4}["']?(?:basic|token)[ \t]{1,4}([\w+/=-]{8,2000})/gi,
    accepts: (secret) => real(secret) && looksGenerated(secret),
  },
  {
    kind: "bearer-token",
    // In a header, even plain letters are a credential.
    pattern: /authorization["']?[ \t]{0,4}[:=][ \t]{0,4}["']?bearer[ \t]{1,4}([a-z]{16,4000})(?![\w.-])/gi,
    accepts: real,
  },
  {
    kind: "password",
    pattern: /curl [^\r\n|;&]{0,200}?(?<= )(?:-u|--user)[ =]["']?[^\s:"']{1,100}:([^\s"'`]{4,200})/g,
    accepts: real,
  },
  spoken("password", /--pass(?:word|phrase)|pass(?:word|phrase) is|senha é/),
  spoken("secret", /--(?:[a-z]{1,20}-)?(?:token|secret|api-?key)|(?:token|secret|api[ _-]?key) is/),
  assignment("password", /pass(?:word|wd|phrase)|_pass|pwd|senha|contraseña|passwort|密码|パスワード|비밀번호/),
  assignment(
    "secret",
    /secret|token|(?:api|access|secret|private|account|auth|license|encryption|signing|master|role)[_ -]?key/,
  ),
];

const NAME_OF_A_VALUE =
  /:\/\/|bearer|authorization|curl |pass|pwd|senha|contraseña|密码|パスワード|비밀번호|secret|token|key/i;
const SHORTEST_KEY = 15;
const IN_KEYS = Array.from({ length: 128 }, (_, code) => /[\w.+/=-]/.test(String.fromCharCode(code)));

interface RuleGroup {
  /** True of every text that the rules match, so that one search spares most texts all the others. */
  readonly mayMatch: (text: string) => boolean;
  readonly rules: readonly SecretRule[];
}

/** Where two rules find the same secret, the earlier one names it. */
export const RULE_GROUPS: readonly RuleGroup[] = [
  { mayMatch: hasRoomForKey, rules: KEYS },
  { mayMatch: (text) => NAME_OF_A_VALUE.test(text), rules: VALUES },
];

/** Whether enough of a key's characters stand in a row. Looking back from where that would end skips most of a text. */
function hasRoomForKey(text: string): boolean {
  for (let start = 0, at = SHORTEST_KEY - 1; at < text.length;) {
    const code = text.charCodeAt(at);
    if (code < IN_KEYS.length && IN_KEYS[code]) {
      if (at-- === start) return true;
    } else {
      start = at + 1;
      at += SHORTEST_KEY;
    }
  }
  return false;
}

/** `name = value` or `name: value`, where the name ends in one of `names` and may be quoted or bold. */
function assignment(kind: "password" | "secret", names: RegExp): SecretRule {
  const name = `(?<name>${names.source})(?:\\\\?["']|[*\`]{1,2})?`;
  const operator = `(?<operator>[ \\t]{0,8}(?::=|=>|[=:：](?!=))(?:\\*\\*)?[ \\t]{0,8})`;
  const quoted = `\\\\?(?<quote>["'\`])((?:(?!\\\\?\\k<quote>)[^\\r\\n]){1,500})(?=\\\\?\\k<quote>)`;
  const bare = `([^\\s\\x85"'\`,;\\\\，。；”’»」）]{0,500}[^\\s\\x85"'\`,;\\\\，。；”’»」）.)\\]}])`;
  return {
    kind,
    pattern: new RegExp(`${name}${operator}(?:${quoted}|${bare})`, "gi"),
    accepts(value, match) {
      const { name = "", operator = "", quote } = match.groups ?? {};
      if (isAssignedSecret({ kind, value, name, operator, quoted: quote !== undefined })) return true;
      if (kind !== "password" || quote !== undefined || isPlaceholder(value)) return false;
      return isPlainPassword({ ...lineAround(match, name), operator, value });
    },
  };
}

/** The line of an assignment, up to the end of its name and from the end of its value. */
function lineAround({ input, index, 0: whole }: RegExpExecArray, name: string): { before: string; after: string } {
  const before = input.slice(Math.max(0, index - LINE_REACH), index + name.length);
  const after = input.slice(index + whole.length, index + whole.length + LINE_REACH);
  return { before: before.split(LINE_BREAK).at(-1) ?? "", after: after.split(LINE_BREAK, 1)[0] ?? "" };
}

/** A value after a flag or in a sentence. Ordinary words stand there too, so it must mix letters and digits. */
function spoken(kind: "password" | "secret", leads: RegExp): SecretRule {
  const value = `([^\\s"'\`,;\\\\]{0,500}[^\\s"'\`,;\\\\.:!?)\\]}])`;
  return {
    kind,
    pattern: new RegExp(`(?:${leads.source}):? ["'\`]?${value}`, "gi"),
    accepts: (secret) =>
      /\d/.test(secret) &&
      /[a-z]/i.test(secret) &&
      !DESCRIPTION.test(secret) &&
      isAssignedSecret({ kind, value: secret, name: "token", operator: " ", quoted: false }),
  };
}
