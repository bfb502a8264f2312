import fs from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { HandoffError, orNothing } from "../../src/platform/errors";

const locked = new HandoffError({ code: "locked", path: "/a" });

describe("orNothing", () => {
  it("passes a result on", async () => {
    expect(orNothing(() => 1)).toBe(1);
    expect(await orNothing(Promise.resolve(2))).toBe(2);
  });

  it("ignores a failure, a system error and text that does not parse", async () => {
    expect(await orNothing(Promise.reject(locked))).toBeUndefined();
    expect(await orNothing(fs.stat(`${import.meta.filename}/absent`))).toBeUndefined();
    expect(orNothing(() => JSON.parse("{"))).toBeUndefined();
  });

  it("throws a bug and a cancellation on", async () => {
    expect(() => orNothing(() => JSON.parse("null").field)).toThrow(TypeError);
    await expect(orNothing(sleep(1, 0, { signal: AbortSignal.abort() }))).rejects.toThrow("aborted");
    expect(() => orNothing(() => AbortSignal.abort().throwIfAborted())).toThrow("aborted");
  });

  it("ignores only the codes and classes that are named, when some are", async () => {
    expect(await orNothing(Promise.reject(locked), "locked")).toBeUndefined();
    await expect(orNothing(Promise.reject(locked), "not-found", URIError)).rejects.toBe(locked);
    expect(orNothing(() => decodeURIComponent("%"), URIError)).toBeUndefined();
  });
});
