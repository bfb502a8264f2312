import { redact } from "./redact";

const SHORT_TEXT = 160;
const MOST_REMEMBERED = 2000;

/** Paths, commands and the names of kinds come thousands of times, and a look-up is far cheaper than a search. */
const knownClean = new Set<string>();

/** Text that is safe to store and send: no secrets, and no half of a surrogate pair. */
export function cleanText(text: string): string {
  const isShort = text.length <= SHORT_TEXT;
  if (isShort && knownClean.has(text)) return text;
  const clean = redact(text.toWellFormed());
  if (knownClean.size >= MOST_REMEMBERED) knownClean.clear();
  if (isShort && clean === text) knownClean.add(text);
  return clean;
}

/** JSON data with every string in it cleaned. What was clean already is shared, not copied. */
export function cleanStrings<T>(value: T): T;
export function cleanStrings(value: unknown): unknown {
  if (typeof value === "string") return cleanText(value);
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map((item: unknown) => cleanStrings(item));
  let clean = value as Readonly<Record<string, unknown>>;
  for (const key of Object.keys(value)) {
    const field = cleanStrings(clean[key]);
    if (field !== clean[key]) clean = { ...clean, [key]: field };
  }
  return clean;
}
