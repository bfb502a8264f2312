import { redact } from "../secrets/redact";

/** Text that is safe to store and send: no secrets, and no half of a surrogate pair. */
export function cleanText(text: string): string {
  return redact(text.toWellFormed());
}

/** A copy of JSON data with every string in it cleaned. */
export function cleanStrings<T>(value: T): T;
export function cleanStrings(value: unknown): unknown {
  if (typeof value === "string") return cleanText(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(cleanStrings);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, cleanStrings(field)]));
}
