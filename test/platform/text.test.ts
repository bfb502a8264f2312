import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decodeText } from "../../src/platform/encoding";
import { shorten, slug } from "../../src/platform/text";
import { zonedTime } from "../../src/platform/time";

describe("decodeText", () => {
  const text = "# Próximos passos\n";
  it.each([
    ["UTF-8 with a mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16LE", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["UTF-16 with no mark", Buffer.from(text, "utf16le")],
    ["Windows-1252", Buffer.from(text, "latin1")],
  ])("reads %s", (_, bytes) => expect(decodeText(bytes)).toBe(text));

  it("keeps the accents around one broken byte, and refuses a binary file", () => {
    expect(decodeText(Buffer.concat([Buffer.from(text), Buffer.of(0xff)]))).toBe(`${text}\ufffd`);
    expect(decodeText(Buffer.from("89504e470d0a1a0a0000000d", "hex"))).toBeUndefined();
  });
});

describe("shorten", () => {
  it("keeps to its limit and never splits a surrogate pair", () => {
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom("a", " ", "🛒") }),
        fc.integer({ min: 1, max: 12 }),
        (text, limit) => {
          expect(shorten(text, limit).length).toBeLessThanOrEqual(limit);
          expect(shorten(text, limit).isWellFormed()).toBe(true);
        },
      ),
    );
  });
});

describe("slug", () => {
  it.each([
    ["@shop/Web App", "shop-web-app"],
    ["../../etc", "etc"],
    ["支付_v2", "支付_v2"],
  ])("makes %s into %s", (name, expected) => expect(slug(name)).toBe(expected));
});

describe("zonedTime", () => {
  it.each([
    ["Asia/Kolkata", { date: "2026-12-25", time: "02:00:00", offset: "+05:30" }],
    ["America/Sao_Paulo", { date: "2026-12-24", time: "17:30:00", offset: "-03:00" }],
    ["UTC", { date: "2026-12-24", time: "20:30:00", offset: "+00:00" }],
  ])("shows the clocks of %s", (zone, expected) =>
    expect(zonedTime(new Date("2026-12-24T20:30:00Z"), zone)).toEqual(expected),
  );
});
