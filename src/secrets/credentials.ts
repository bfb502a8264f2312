// Secrets that have no name of their own: a protocol or a program gives them their place.

import type { Secret } from "./marker";
import { readName, type SecretName } from "./names";
import { type ValuePlace, secretAt } from "./read-value";
import { isPlaceholder, shapeOf } from "./values";

/** The value starts where `lead` ends. Every run in it is bounded. */
interface Position extends Pick<ValuePlace, "name" | "stop" | "kind"> {
  readonly lead: RegExp;
  readonly syntax?: ValuePlace["quoted"];
}

const PASSWORD: SecretName = { holds: "password", isSure: true, words: [] };
const TOKEN: SecretName = { holds: "token", isSure: true, words: [] };
const MAYBE_TOKEN: SecretName = { ...TOKEN, isSure: false };

/** More of the same command, which a backslash may carry to the next line. */
const ARGUMENTS = String.raw`(?:[^\r\n|;&\`]|(?<=\\)\r?\n){0,200}?`;
const USER = String.raw`["']?[^\s:%"']{1,100}`;

/** Programs, and what comes right before the password among their arguments. */
const PASSWORD_ARGUMENTS: readonly (readonly [programs: string, flag: string])[] = [
  ["mysql[a-z]{0,8}|mariadb(?:-[a-z]{1,8})?|7za?|(?:un)?rar", "-p"],
  ["(?:docker|podman|buildah|skopeo|nerdctl|oras|registry|az|oc|cf) login|mongo[a-z]{0,8}|sshpass(?= -p)", "-p[ =]?"],
  ["sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub|ipmitool", "-P ?"],
  ["(?:redis|valkey)-cli", "(?:-a|AUTH) "],
  ["ldap[a-z]{3,6}|add-generic-password", "-w "],
  ["curl|http", `(?:-[a-zA-Z]{0,3}[uUa]|--(?:proxy-)?user|--auth)[ =]?${USER}:(?!//)`],
  ["smbclient", `-U ?${USER}%`],
  ["openssl", "(?:-k |pass:)"],
  ["htpasswd", String.raw`-[a-zA-Z]{0,3}b[a-zA-Z]{0,3} \S{1,200} \S{1,100} `],
  ["ConvertTo-SecureString(?= [\"'-])", "(?:-String )?(?=[\"'][^\"']{1,200}[\"'] -As)"],
];
const PROGRAMS = PASSWORD_ARGUMENTS.map(([programs]) => programs).join("|");

const STORES_SECRET = String.raw`secrets? (?:set|put|create|add|versions add)|env (?:add|set) \w{0,60}(?:KEY|TOKEN|SECRET|PASS)`;
const READS_SECRET = String.raw`(?:${STORES_SECRET}|--password-stdin|--with-token|sudo -S|passwd)`;
const HEADER = String.raw`\\?["']?\]?[ \t]{0,4}[:=,][ \t]{0,4}\\?["'\`]?`;

const POSITIONS: readonly Position[] = [
  ...PASSWORD_ARGUMENTS.map(([programs, flag]) => ({
    name: PASSWORD,
    lead: new RegExp(String.raw`\b(?:${programs})(?= )${ARGUMENTS} ${flag}(?!-)`, "g"),
  })),
  { name: PASSWORD, lead: /identified (?:with \w{1,40} )?by (?=["'])/gi },
  { name: PASSWORD, lead: /\blogin \S{1,100}\s{1,20}password (?=\S{1,200}(?:[\r\n]|$))/g },
  // A literal that is piped or handed to a command which stores a secret or logs in.
  {
    name: PASSWORD,
    kind: "secret",
    lead: new RegExp(
      String.raw`\b(?:echo|printf)(?: -[ne]{1,2}| ["']?%s(?:\\n)?["']?)? (?=(?:"[^"\n]{1,4000}"|'[^'\n]{1,4000}'|[^\s|]{1,4000}) ?\|${ARGUMENTS}${READS_SECRET})`,
      "g",
    ),
  },
  {
    name: PASSWORD,
    kind: "secret",
    lead: new RegExp(String.raw`${READS_SECRET}${ARGUMENTS} (?:<<< ?|(?:-b|--body|--value)[ =])`, "g"),
  },
  {
    name: TOKEN,
    kind: "bearer-token",
    lead: new RegExp(String.raw`authorization${HEADER}bearer[ \t]{1,4}(?=[a-z]{16}|\S{0,40}\d)`, "gi"),
  },
  { name: TOKEN, kind: "bearer-token", syntax: "bare", lead: /bearer[ \t]{1,4}/gi },
  {
    name: TOKEN,
    kind: "authorization",
    syntax: "bare",
    lead: new RegExp(String.raw`authorization${HEADER}(?:basic|token|bot|api-?key)[ \t]{1,4}`, "gi"),
  },
  // A token in place of a URL's user.
  { name: MAYBE_TOKEN, kind: "url-password", lead: /https?:\/\/(?=[\w-]{20,200}@)/g, stop: /@/ },
];
/** One search spares most texts all the others. */
const POSITION_HINT = new RegExp(
  String.raw`\b(?:${PROGRAMS}) |identified |login |${READS_SECRET}|bearer|authorization|://[\w-]{20}`,
  "i",
);

export function findCredentials(text: string): Secret[] {
  const positions = POSITION_HINT.test(text) ? POSITIONS : [];
  return [...urlPasswords(text), ...positions.flatMap((position) => secretsAt(text, position)), ...cookies(text)];
}

function secretsAt(text: string, { lead, syntax = "setting", ...place }: Position): Secret[] {
  const secrets: Secret[] = [];
  while (lead.test(text)) {
    const start = lead.lastIndex;
    const secret = secretAt(text, { ...place, nameEnd: start, start, quoted: syntax, unquoted: syntax });
    if (!secret) continue;
    secrets.push(secret);
    lead.lastIndex = secret.span.end;
  }
  return secrets;
}

/** A password with an unescaped `@` runs to the last one before the host, and one with a `/` to the first. */
const URL_PASSWORD = /:\/\/([^\s:/?#[\]]{0,200}):([^\s/"'`]{1,200}|[^\s"'`@]{1,200})(?=@(?!sha256:)[\w[$<{])/g;

function urlPasswords(text: string): Secret[] {
  if (!text.includes("://")) return [];
  return [...text.matchAll(URL_PASSWORD)].flatMap(({ 0: whole, 1: user = "", 2: password = "", index }) => {
    const isHost = /\.|^localhost$/.test(user) || /(?:http|ws)s?$/.test(text.slice(Math.max(0, index - 5), index));
    const isPort = isHost && /^(?:\d{1,5}|port|PORT)[/?#]/.test(password);
    const isPath = password.includes("/") && (user.length === 1 || (isHost && shapeOf(password) === "words"));
    const end = index + whole.length;
    if (isPort || isPath || isPlaceholder(password)) return [];
    return { kind: "url-password", span: { start: end - password.length, end } };
  });
}

const COOKIES = new RegExp(
  String.raw`(?:[cC]ookie${HEADER}|--cookie ["']?|\bcurl${ARGUMENTS} -b ["']?)(?=[\w.-]{1,80}=)`,
  "g",
);
const COOKIE = /([\w.-]{1,80})=([^\s;"'`\\]{0,8000})(?:; ?)?/y;
const SESSION_COOKIE = /sess|sid$|auth|jwt|login|remember/i;

/** Any cookie can log its bearer in, so one with a random value is hidden whatever it is called. */
function cookies(text: string): Secret[] {
  const secrets: Secret[] = [];
  while (COOKIES.test(text)) {
    COOKIE.lastIndex = COOKIES.lastIndex;
    for (let pair = COOKIE.exec(text); pair; pair = COOKIE.exec(text)) {
      const cookie = pair[1] ?? "";
      const name = SESSION_COOKIE.test(cookie) || readName(cookie)?.isSure ? TOKEN : MAYBE_TOKEN;
      const start = pair.index + cookie.length + 1;
      const place = { name, kind: "cookie", nameEnd: start - 1, start, stop: /;/ };
      const secret = secretAt(text, { ...place, quoted: "literal", unquoted: "literal" });
      if (secret) secrets.push(secret);
      COOKIES.lastIndex = COOKIE.lastIndex;
    }
  }
  return secrets;
}
