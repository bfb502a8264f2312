import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { Lookups } from "../../../src/hosts/extension/tree/lookups";

function lookupsOver(disk) {
  const read = vi.fn(async (key) => disk[key]);
  const onChange = vi.fn();
  return { lookups: new Lookups(read, onChange), read, onChange };
}

test("a detail is read once, however often it is asked for", async () => {
  const { lookups, read, onChange } = lookupsOver({ a: 1 });
  expect([lookups.get("a"), lookups.get("a")]).toEqual([undefined, undefined]);
  await nextTurn();
  expect(lookups.get("a")).toBe(1);
  await nextTurn();
  expect(read).toHaveBeenCalledOnce();
  expect(onChange).toHaveBeenCalledOnce();
});

test("an outdated detail is still shown, and is read again only when it is asked for", async () => {
  const disk = { a: 1 };
  const { lookups, read } = lookupsOver(disk);
  lookups.get("a");
  await nextTurn();
  disk.a = 2;
  lookups.invalidate();
  await nextTurn();
  expect(read).toHaveBeenCalledOnce();

  expect(lookups.get("a")).toBe(1);
  await nextTurn();
  expect(lookups.get("a")).toBe(2);
});

test("a new stamp reads again, and an equal value causes no repaint", async () => {
  const { lookups, read, onChange } = lookupsOver({ a: [1] });
  for (const stamp of ["old", "new"]) {
    lookups.get("a", stamp);
    await nextTurn();
  }
  expect(read).toHaveBeenCalledTimes(2);
  expect(onChange).toHaveBeenCalledOnce();
});
