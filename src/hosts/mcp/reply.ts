// Keeps every reply within what clients pass on to the model whole. They cut a longer one, or hide it in a file.
import * as z from "zod/mini";
import { HandoffError } from "../../platform/errors";
import type { Budget } from "../../platform/fill";
import { shorten } from "../../platform/text";

const MOST_CHARACTERS = 16_000;
const MOST_BYTES = 24_000;
/** When a reply is trimmed, a text keeps this many characters for each entry that a list keeps. */
const CHARACTERS_PER_ENTRY = 200;
/** An object with more keys is a table, and is trimmed like a list. */
const MOST_FIELDS = 40;

/** For the JSON text of a reply. `mostBytes` is the limit of a client that passes on less than the others. */
export function replyBudget(mostBytes: number = MOST_BYTES): Budget {
  const weigh = (text: string): number => Math.ceil((Buffer.byteLength(text) * MOST_CHARACTERS) / mostBytes);
  return { cap: MOST_CHARACTERS, measure: (text) => Math.max(text.length, weigh(text)) };
}

export function sizeOf(data: unknown, budget: Budget): number {
  return budget.measure(JSON.stringify(data));
}

export function shareOf(budget: Budget, share: number): Budget {
  return { ...budget, cap: Math.floor(budget.cap * share) };
}

/** Cuts the longest lists and texts until the data fits. `left_out` then counts the entries or characters cut from each. */
export function trimToFit(data: object, budget: Budget): object {
  let trimmed = data;
  for (let most = 256; most >= 1 && sizeOf(trimmed, budget) > budget.cap; most = Math.floor(most * 0.7)) {
    const leftOut: Record<string, number> = {};
    trimmed = { ...(trim(data, most, "", leftOut) as object), left_out: leftOut };
  }
  return trimmed;
}

function trim(value: unknown, most: number, path: string, leftOut: Record<string, number>): unknown {
  const keep = (size: number, limit: number): number => {
    if (size > limit) leftOut[path] = (leftOut[path] ?? 0) + size - limit;
    return limit;
  };
  if (typeof value === "string") return shorten(value, keep(value.length, most * CHARACTERS_PER_ENTRY));
  if (Array.isArray(value))
    return value.slice(0, keep(value.length, most)).map((one) => trim(one, most, path, leftOut));
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value);
  const isTable = fields.length > MOST_FIELDS;
  const pathOf = (key: string): string => (isTable ? path : [path, key].filter(Boolean).join("."));
  const kept = isTable ? fields.slice(0, keep(fields.length, most)) : fields;
  return Object.fromEntries(kept.map(([key, one]) => [key, trim(one, most, pathOf(key), leftOut)]));
}

export const CURSOR = z.optional(z.string()).check(z.describe("The next_cursor of the last reply, for the next page."));

/** The reply for as many entries from the cursor on as fit, and at least one. It has `next_cursor` while more follow. */
export function page<Entry>(
  entries: readonly Entry[],
  cursor: string | undefined,
  budget: Budget,
  reply: (entries: readonly Entry[]) => object,
): object {
  const start = Number(cursor || 0);
  if (!Number.isInteger(start) || start < 0 || (start > 0 && start >= entries.length))
    throw new HandoffError({ code: "unknown-cursor" });
  const upTo = (end: number): object => ({
    ...reply(entries.slice(start, end)),
    ...(end < entries.length && { next_cursor: String(end) }),
  });
  let end = start + 1;
  while (end < entries.length && sizeOf(upTo(end + 1), budget) <= budget.cap) end++;
  return upTo(end);
}

/** A text in parts that each fit, and that add up to it. */
export function splitToFit(text: string, budget: Budget): string[] {
  const size = sizeOf(text, budget);
  if (size <= budget.cap) return [text];
  const length = Math.max(2, Math.floor((0.95 * text.length * budget.cap) / size));
  const parts: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = start + length - Number(/[\ud800-\udbff]/.test(text.charAt(start + length - 1)));
    parts.push(...splitToFit(text.slice(start, end), budget));
    start = end;
  }
  return parts;
}
