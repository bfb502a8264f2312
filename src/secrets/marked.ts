// A handoff's author can say that a value is harmless. Only the gate listens: no text turns redaction off.

import type { TextEdit } from "../platform/text";
import type { Secret } from "./marker";
import { findSecrets } from "./redact";

const MARK = /<!-- ?not a secret:([^\r\n]{1,2000}?)-->/gi;

/** The secrets of a handoff, without the values that a `<!-- not a secret: VALUE -->` anywhere in it names. */
export function findUnmarkedSecrets(text: string): Secret[] {
  const secrets = findSecrets(text);
  if (secrets.length === 0) return secrets;
  const marked = new Set<string>();
  const unmarked = text.replace(MARK, (mark, value: string) => {
    marked.add(value.trim());
    return " ".repeat(mark.length);
  });
  if (marked.size === 0) return secrets;
  return findSecrets(unmarked).filter(({ span }) => !marked.has(text.slice(span.start, span.end)));
}

/** Adds the mark at the end, where it changes no command or quote. No edit for a value that a comment cannot hold. */
export function markAsHarmless(text: string, value: string): TextEdit[] {
  if (/[\r\n]|-->/.test(value) || value.length > 1990) return [];
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const gap = lineEnd.repeat(text.endsWith("\n") ? 1 : 2);
  return [{ start: text.length, end: text.length, text: `${gap}<!-- not a secret: ${value} -->${lineEnd}` }];
}
