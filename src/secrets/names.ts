/** What a name says about its value. */
export interface SecretName {
  /** People choose a password or a signing secret, so it may be plain words. A token or a key is issued. */
  readonly holds: "password" | "signing-secret" | "token";
  /** False where the same words also name harmless things, as `STORAGE_KEY` and `gate_pass` do. */
  readonly isSure: boolean;
  readonly words: readonly string[];
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Part of every name that `readName` accepts, so that one search finds them all. */
export const NAME_HINT =
  /pass|pw|secret|token|key|auth|cred|salt|pepper|sessid|sessionid|sig|pat\b|psk|senha|contrase|пароль|密码|密碼|密钥|口令|令牌|パスワード|비밀번호/gi;

/** These may be glued to what they belong to, as in `PGPASSWORD`. */
const PASSWORD =
  /(?:pass(?:word|wd|phrase|code|wort)|(?<!^(?:re|de|rede))senha|contrase[ñn]a|(?:store|key|require|db|ssh|bind|root|admin|user)(?:pass|pwd?)|masterauth)$|^psk$|пароль|密码|密碼|口令|パスワード|비밀번호/;
const SHORT_PASSWORD = wordSet("pass pwd pw");
const TOKEN = /(?:token|(?:api|access|secret|private|app|auth|license)key|^phpsessid|^jsessionid)$|密钥|令牌/;
const MAYBE_SECRET = wordSet("auth authorization credential credentials creds salt pepper pat sig");

const SERVICES = wordSet(`db database mysql pg postgres mongo redis smtp mail email ftp sftp ssh ldap admin root app
  proxy datasource user auth login wifi vpn sudo`);
/** What else has a pass. */
const ROUNDS = wordSet(`test tests check checks first second third last next one two single multi all must should did
  will can render compiler shadow lint high low band old`);
const SECRET_KEYS = wordSet(`api access secret private account auth license licence encryption signing master role
  subscription admin service shared hmac jwt aes deploy`);
/** Keys that look things up or are meant to be seen. */
const OTHER_KEYS = wordSet(`public pub publishable site primary foreign sort partition range hash row cache idempotency
  storage object s3 query unique lookup map index item translation i18n routing group dedupe dedup host gpg project
  issue message lock`);
const SIGNERS = wordSet("jwt session cookie client signing app webhook auth nextauth hmac shared api");

/** Before the secret's word, these make the name that of an action, a flag, a message or a reference. */
const LEADS_ELSEWHERE = wordSet(`error errors err label labels message messages msg hint hints placeholder placeholders
  validation validators rules routes i18n show hide has is use forgot hashed existing pull max min num count page
  continuation cursor cancellation design eos bos pad unk`);
/** After it, these name something about the secret, and not the secret. */
const ATTRIBUTES = wordSet(`id ids name names ref arn path file filename dir url uri endpoint host port type kind
  length len size min max count limit budget usage ttl expiry expires expiration timeout lifetime age at date time
  label hint placeholder message msg error text title description prompt field input selector class style icon color
  header prefix suffix pattern regex format policy rule rules strength hash digest fingerprint checksum algorithm algo
  method mode encoder provider manager store version env var param enabled required reset changed rate address mint
  symbol index issuer audience scope user username email domain stdin`);
/** After it, these only say which one it is. */
const VARIANTS = wordSet(`prod production live stage staging dev development test local qa uat ci sandbox old new
  current previous primary secondary backup admin root ro rw readonly base base64 b64 hex raw plain value string str
  confirm confirmation v`);

/** The lower-case words of `DB_PASSWORD`, `apiKey` or `x-auth.token`, without digits that only number them. */
export function wordsOfName(name: string): string[] {
  return name
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ")
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .map((word) => (/^(?:s3|b(?:ase)?64)$/.test(word) ? word : word.replace(/\d{1,4}$/, "")))
    .filter(Boolean);
}

/** Nothing when the name does not say that its value is secret. */
export function readName(name: string): SecretName | undefined {
  const words = wordsOfName(name);
  for (let at = words.length - 1; at >= 0; at--) {
    const meaning = meaningOf(words[at] ?? "", words[at - 1]);
    if (!meaning) continue;
    const after = words.slice(at + 1);
    if (after.some((word) => ATTRIBUTES.has(word))) return undefined;
    const isSure =
      meaning.isSure &&
      after.every((word) => VARIANTS.has(word)) &&
      !words.slice(0, at).some((word) => LEADS_ELSEWHERE.has(word));
    return LEADS_ELSEWHERE.has(words[at - 1] ?? "") ? undefined : { holds: meaning.holds, isSure, words };
  }
  return undefined;
}

function meaningOf(word: string, previous = ""): Omit<SecretName, "words"> | undefined {
  if (PASSWORD.test(word)) return { holds: "password", isSure: true };
  if (SHORT_PASSWORD.has(word))
    return ROUNDS.has(previous) ? undefined : { holds: "password", isSure: SERVICES.has(previous) };
  if (word.endsWith("secret")) return { holds: SIGNERS.has(previous) ? "signing-secret" : "token", isSure: true };
  if (word === "key") {
    if (OTHER_KEYS.has(previous)) return undefined;
    return { holds: previous === "secret" ? "signing-secret" : "token", isSure: SECRET_KEYS.has(previous) };
  }
  if (TOKEN.test(word)) return { holds: "token", isSure: true };
  return MAYBE_SECRET.has(word) ? { holds: "token", isSure: false } : undefined;
}
