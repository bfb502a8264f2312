import type { Span } from "../platform/text";

export interface Secret {
  /** The word in `[REDACTED:<kind>]`. */
  readonly kind: string;
  readonly span: Span;
}

export const MARKER_START = "[REDACTED:";

/** What stands in a secret's place. */
export function redactionMarker(kind: string): string {
  return `${MARKER_START}${kind}]`;
}

/** Whether two texts could be one text under two sets of rules: the same up to the first marker and after the last. */
export function agreeAroundSecrets(one: string, other: string): boolean {
  if (!one.includes(MARKER_START) && !other.includes(MARKER_START)) return false;
  const [a, b] = [plainEnds(one), plainEnds(other)];
  return (
    (a.head.startsWith(b.head) || b.head.startsWith(a.head)) && (a.tail.endsWith(b.tail) || b.tail.endsWith(a.tail))
  );
}

/** The tail starts at the next white space, as rules may disagree on where a value ends. */
function plainEnds(text: string): { head: string; tail: string } {
  const first = text.indexOf(MARKER_START);
  if (first < 0) return { head: text, tail: text };
  return { head: text.slice(0, first), tail: text.slice(text.lastIndexOf(MARKER_START)).replace(/^\S+/, "") };
}
