import { applyEdits } from "../platform/text";
import { findCredentials } from "./credentials";
import { findKnownKeys } from "./known-keys";
import { redactionMarker, type Secret } from "./marker";
import { findNamedValues } from "./named-values";
import { findPrivateKeys } from "./private-keys";

/** The secrets in a text, in order and without overlap. Where two searches find the same one, the earlier names it. */
export function findSecrets(text: string): Secret[] {
  const found = [
    ...findPrivateKeys(text).map((span): Secret => ({ kind: "private-key", span })),
    ...findKnownKeys(text),
    ...findCredentials(text),
    ...findNamedValues(text),
  ];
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
