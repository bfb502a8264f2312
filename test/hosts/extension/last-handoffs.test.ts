import { expect, test } from "vitest";
import { LastHandoffs } from "../../../src/hosts/extension/workspace/last-handoffs";

test("a later window gets the list, but only for the same folders", async () => {
  const stored = {};
  const state = { get: (key) => stored[key], update: async (key, value) => (stored[key] = structuredClone(value)) };
  const handoffs = [{ path: "/dev/shop/HANDOFF.md" }];
  expect(new LastHandoffs(state).of(["/dev/shop"])).toEqual([]);
  await new LastHandoffs(state).keep(["/dev/shop"], handoffs);
  expect(new LastHandoffs(state).of(["/dev/shop"])).toEqual(handoffs);
  expect(new LastHandoffs(state).of(["/dev/shop", "/dev/blog"])).toEqual([]);
});
