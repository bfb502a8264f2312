import { applyEdits, type Span } from "../platform/text";
import { redactionMarker } from "./marker";
import { findPrivateKeys } from "./private-keys";
import { RULE_GROUPS, type SecretRule } from "./rules";

export interface Secret {
  readonly kind: string;
  readonly span: Span;
}

/** The secrets in a text, in order and without overlap. */
export function findSecrets(text: string): Secret[] {
  const found = findPrivateKeys(text).map((span): Secret => ({ kind: "private-key", span }));
  for (const { mayMatch, rules } of RULE_GROUPS)
    if (mayMatch(text)) for (const rule of rules) collect(rule, text, found);
  if (found.length < 2) return found;

  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.span.start - b.span.start)) {
    const last = secrets.at(-1);
    if (!last || secret.span.start >= last.span.end) secrets.push(secret);
    else if (secret.span.end > last.span.end)
      secrets[secrets.length - 1] = { ...last, span: { ...last.span, end: secret.span.end } };
  }
  return secrets;
}

/** Replaces each secret with a marker and changes nothing else. Redacted text has no secret left to find. */
export function redact(text: string): string {
  const secrets = findSecrets(text);
  if (secrets.length === 0) return text;
  return applyEdits(
    text,
    secrets.map(({ kind, span }) => ({ ...span, text: redactionMarker(kind) })),
  );
}

function collect({ kind, pattern, accepts }: SecretRule, text: string, secrets: Secret[]): void {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const secret = match.findLast(Boolean) ?? "";
    const end = match.index + match[0].length;
    const start = end - secret.length;
    if (!secret.includes("[REDACTED:") && accepts(secret, match)) secrets.push({ kind, span: { start, end } });
    // A harmless value may hold the next assignment, as in `?token=none&password=…`.
    else if (start > match.index) pattern.lastIndex = start;
  }
}
