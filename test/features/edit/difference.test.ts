import fc from "fast-check";
import { expect, test } from "vitest";
import { changesBetween, toEdits } from "../../../src/features/edit/sync/difference";
import { applyEdits } from "../../../src/platform/text";

const text = fc.string({ unit: fc.constantFrom("a", "b", "word", " ", "\n", "😀", "😁", "🈀", "中"), maxLength: 40 });

test("the changes between two texts turn one into the other and split no surrogate pair", () => {
  fc.assert(
    fc.property(text, text, (before, after) => {
      const edits = toEdits(changesBetween(before, after));
      expect(applyEdits(before, edits)).toBe(after);
      for (const edit of edits) {
        expect([before.slice(0, edit.start), before.slice(edit.end), edit.text].every((s) => s.isWellFormed())).toBe(
          true,
        );
      }
    }),
    { numRuns: 2000 },
  );
});

test("a rewrite that changes two distant words leaves the text between them alone", () => {
  const before = "first old line\nmiddle\nlast old line\n";
  expect(toEdits(changesBetween(before, before.replaceAll("old", "new")))).toEqual([
    { start: 6, end: 9, text: "new" },
    { start: 27, end: 30, text: "new" },
  ]);
});

test("two large texts with nothing in common are still told apart", () => {
  const lines = (word) => Array.from({ length: 5000 }, (_, n) => `${word} ${n}`).join("\n");
  expect(applyEdits(lines("a"), toEdits(changesBetween(lines("a"), lines("b"))))).toBe(lines("b"));
});
