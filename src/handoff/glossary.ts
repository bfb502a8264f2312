import { labelKey } from "../markdown/words";
import { LANGUAGES } from "../project/terms";
import type { Language } from "./handoff";

export interface Term<Key> {
  readonly key: Key;
  /** Absent for another spelling, and for one that several languages share. */
  readonly language?: Language;
}

/** Returns a look-up from a heading or label, however it is decorated, to what it names. */
export function glossary<Key extends string>(
  written: Readonly<Record<Language, Readonly<Record<Key, string>>>>,
  alsoRead: Readonly<Partial<Record<NoInfer<Key>, readonly string[]>>>,
): (label: string) => Term<Key> | undefined {
  const terms = new Map<string, Term<Key>>();
  for (const language of LANGUAGES) {
    for (const [key, label] of Object.entries(written[language]) as [Key, string][]) {
      terms.set(spelling(label), terms.has(spelling(label)) ? { key } : { key, language });
    }
  }
  for (const [key, labels] of Object.entries(alsoRead) as [Key, readonly string[]][]) {
    for (const label of labels) if (!terms.has(spelling(label))) terms.set(spelling(label), { key });
  }
  return (label) => terms.get(spelling(label));
}

/** Evens out "and" against "&", spaces against hyphens, and plurals. */
function spelling(label: string): string {
  return labelKey(label).replace(/ (?:and|e)(?= )|s\b|[ 与和及]/g, "");
}
