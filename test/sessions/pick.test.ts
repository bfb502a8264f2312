import { expect, test } from "vitest";
import { obviousSession } from "../../src/sessions/pick";

const now = new Date("2026-03-01T12:00:00Z");
const idle = (minutes) => ({ id: String(minutes), updated: new Date(now.getTime() - minutes * 60_000).toISOString() });

test.each([
  ["the only session is obvious however old it is", [9000], "9000"],
  ["the only session of the last hour is obvious", [5, 61, 9000], "5"],
  ["two sessions of the last hour need a question", [1, 50], undefined],
  ["several old sessions need a question", [70, 9000], undefined],
])("%s", (_, ages, expected) => {
  expect(obviousSession(ages.map(idle), now)?.id).toBe(expected);
});
