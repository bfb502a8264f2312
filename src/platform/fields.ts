import { orNothing } from "./errors";

// Records come from other programs and other versions, so every field is read as what it should be, or not at all.

export type JsonObject = Readonly<Record<string, unknown>>;

const NOTHING: JsonObject = Object.freeze({});

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An empty object for anything else, so that look-ups can be chained. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : NOTHING;
}

export function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The objects in an array. */
export function asObjects(value: unknown): JsonObject[] {
  return asArray(value).filter(isObject);
}

export function asString(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

const ISO_TIME = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;

/** A date text or a count of milliseconds as ISO time in UTC, which sorts as text. */
export function asTime(value: unknown): string | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  if (typeof value === "string" && ISO_TIME.test(value)) return value;
  const date = new Date(value);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}

/** The object that a text holds as JSON. */
export function parseObject(text: string | undefined): JsonObject | undefined {
  const value = orNothing((): unknown => JSON.parse(text ?? ""));
  return isObject(value) ? value : undefined;
}

/** The first thing that `pick` finds, reading no further than that. */
export function firstOf<T>(records: Iterable<JsonObject>, pick: (record: JsonObject) => T | undefined): T | undefined {
  for (const record of records) {
    const found = pick(record);
    if (found !== undefined) return found;
  }
  return undefined;
}
