import assert from "node:assert/strict";
import test from "node:test";
import { discount } from "../src/discounts.js";

test("a code works until midnight in Lisbon, in winter", () => {
  assert.equal(discount(1000, "WINTER", new Date("2026-01-31T23:30:00Z")), 200);
});

test("a code ends at midnight in Lisbon, in summer", () => {
  assert.equal(discount(1000, "SUMMER", new Date("2026-08-31T23:30:00Z")), 0);
});
