import assert from "node:assert/strict";
import test from "node:test";
import { total } from "../src/total.js";

test("a code comes off before tax", () => {
  assert.equal(total([{ cents: 500, quantity: 2 }], "save10"), 1080);
});
