import fc from "fast-check";
import { constants } from "node:buffer";
import { expect, test } from "vitest";
import { fromColumn, toColumn } from "../../src/sessions/columns";

const text = fc.string({ unit: "binary" });
const PLAIN = { requiredKeys: [], noNullPrototype: true };
const content = fc.record(
  { text, tasks: fc.array(text), mixed: fc.oneof(text, fc.integer(), fc.constant(null)) },
  PLAIN,
);
const row = fc.record(
  { key: text, content, now: content, flag: fc.boolean() },
  { ...PLAIN, requiredKeys: ["content"] },
);

test("a list comes back as it was, with an empty text told from an absent one", () => {
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      expect(fromColumn(structuredClone(toColumn(rows)))).toStrictEqual(rows);
    }),
  );
});

test("texts that are together too long for one string are kept apart", () => {
  const texts = Array(1001).fill("x".repeat(Math.ceil(constants.MAX_STRING_LENGTH / 1000)));
  expect(fromColumn(toColumn(texts)).every((kept, index) => kept === texts[index])).toBe(true);
});
