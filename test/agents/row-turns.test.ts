import fc from "fast-check";
import { expect, test } from "vitest";
import { RowTurns } from "../../src/agents/claude-code/row-turns";

test("it answers as a map does, through growth and through being saved at any point", () => {
  fc.assert(
    fc.property(fc.nat(5000), fc.nat(5000), fc.uuid(), (count, savedAt, uuid) => {
      const expected = new Map();
      let rows = new RowTurns();
      for (let row = 0; row < count; row++) {
        if (row === savedAt) rows = new RowTurns(structuredClone(rows.save()));
        // Some rows come again, and the rows before the first prompt have the turn -1.
        const key = `${uuid}${row % 4000}`;
        rows.set(key, row - 1);
        expected.set(key, row - 1);
      }
      const asked = Array.from({ length: 4100 }, (_, row) => `${uuid}${row}`);
      expect(asked.map((key) => rows.get(key))).toEqual(asked.map((key) => expected.get(key)));
    }),
    { numRuns: 30 },
  );
});

test("what was saved stays as it was, whichever of its two users goes on", () => {
  const rows = new RowTurns();
  rows.set("first", 1);
  const saved = rows.save();
  rows.set("second", 2);
  new RowTurns(saved).set("third", 3);
  const restored = new RowTurns(saved);
  expect(["first", "second", "third"].map((uuid) => restored.get(uuid))).toEqual([1, undefined, undefined]);
});
