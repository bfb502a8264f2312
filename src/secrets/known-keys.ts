import type { Secret } from "./marker";
import { isPlaceholder, shapeOf } from "./values";

interface KnownKey {
  readonly kind: string;
  /** The secret is the group, which ends the match, or else the whole match. Every run is bounded. */
  readonly pattern: RegExp;
  /** The prefix also starts ordinary names. */
  readonly isAlsoWord?: boolean;
}

const KEYS: readonly KnownKey[] = [
  { kind: "anthropic-key", pattern: /sk-ant-[\w-]{16,400}/g },
  { kind: "openai-key", pattern: /sk-(?:proj|svcacct|admin|or-v1)-[\w-]{16,400}/g },
  { kind: "openai-key", pattern: /sk-[A-Za-z0-9]{20,200}/g },
  { kind: "github-token", pattern: /gh[pousr]_[A-Za-z0-9]{20,255}|github_pat_\w{22,255}/g },
  { kind: "gitlab-token", pattern: /gl(?:pat|ptt|dt|rt)-[\w-]{20,200}/g },
  { kind: "aws-key", pattern: /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/g },
  { kind: "google-key", pattern: /AIza[\w-]{30,60}|GOCSPX-[\w-]{20,60}|ya29\.[\w-]{30,2000}/g },
  { kind: "stripe-key", pattern: /[sr]k_(?:live|test|prod)_[A-Za-z0-9]{16,250}|whsec_[A-Za-z0-9+/=]{24,100}/g },
  { kind: "slack-token", pattern: /xox[abeoprs]-[A-Za-z0-9-]{10,250}|xapp-\d-[A-Za-z0-9-]{20,250}/g },
  {
    kind: "webhook",
    pattern: /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{24,200})/g,
  },
  { kind: "npm-token", pattern: /npm_[A-Za-z0-9]{30,100}/g },
  { kind: "pypi-token", pattern: /pypi-Ag[\w-]{40,1000}/g },
  { kind: "huggingface-token", pattern: /hf_[A-Za-z0-9]{30,100}/g },
  { kind: "sendgrid-key", pattern: /SG\.[\w-]{16,32}\.[\w-]{16,64}/g },
  { kind: "shopify-token", pattern: /shp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,64}/g },
  { kind: "twilio-key", pattern: /SK[0-9a-f]{32}\b/g },
  { kind: "telegram-token", pattern: /:AA(?<=\d{8}:AA)([\w-]{32,34})/g },
  {
    kind: "api-key",
    isAlsoWord: true,
    pattern:
      /(?:gsk_|xai-|pplx-|r8_|lin_api_|do[opr]_v1_|dapi|hv[sb]\.|sbp_|sb_secret_|ntn_|dckr_pat_|glsa_|sntry[su]_|figd_|ATATT|AGE-SECRET-KEY-|ops_ey)[\w=-]{24,1000}/g,
  },
  { kind: "jwt", pattern: /eyJ(?<!(?<!\\)[\w-]eyJ)[\w-]{8,2000}\.[\w-]{2,16000}\.[\w-]{0,2000}/g },
];

const SHORTEST_KEY = 15;
const IN_KEYS = Array.from({ length: 128 }, (_, code) => /[\w.+/=-]/.test(String.fromCharCode(code)));

/** Providers' keys, which their own prefix gives away wherever they stand. */
export function findKnownKeys(text: string): Secret[] {
  if (!hasRoomForKey(text)) return [];
  const secrets: Secret[] = [];
  for (const { kind, pattern, isAlsoWord } of KEYS) {
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const key = match[1] ?? match[0];
      const end = pattern.lastIndex;
      if (!startsWord(match) || isPlaceholder(key) || (isAlsoWord && shapeOf(key) === "words")) continue;
      secrets.push({ kind, span: { start: end - key.length, end } });
    }
  }
  return secrets;
}

/** Checked here and not by a lookbehind, which would keep the engine from skipping ahead to the prefix. */
function startsWord({ input, index }: RegExpExecArray): boolean {
  return input[index] === ":" || !/(?<!\\)[a-z\d]$/i.test(input.slice(Math.max(0, index - 2), index));
}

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
