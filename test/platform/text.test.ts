import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { decodeText } from "../../src/platform/encoding";
import { shorten, slug } from "../../src/platform/text";
import { zonedTime } from "../../src/platform/time";
import { REPOSITORY } from "../support/scratch";

describe("decodeText", () => {
  const text = "# Próximos passos\n";
  it.each([
    ["UTF-8 with a mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16LE", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["UTF-16LE with no mark", Buffer.from(text, "utf16le")],
    ["UTF-16BE with no mark", Buffer.from(text, "utf16le").swap16()],
  ])("reads %s for certain", (_, bytes) => expect(decodeText(bytes)).toEqual({ text, isCertain: true }));

  it.each([
    "",
    "BMAD notes, which start like a bitmap",
    "a \u001b[31m colour",
    '<meta charset="windows-1252">',
    '<meta charset="windows-1252"> é',
    "+AGE- ~{ab~} a real \ufffd",
    `${"plain ".repeat(40_000)}é`,
  ])("is not misled by what UTF-8 text says (%#)", (said) => {
    expect(decodeText(Buffer.from(said))).toEqual({ text: said, isCertain: true });
  });

  it("reads any UTF-8 as it is", () => {
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), (said) => {
        expect(decodeText(Buffer.from(`# ${said}`))).toEqual({ text: `# ${said}`, isCertain: true });
      }),
    );
  });

  it("reads Windows-1252 with its punctuation, as a guess", () => {
    const bytes = Buffer.from("\x93Pr\xf3ximo\x94 \x96 5 \x80\x85", "latin1");
    expect(decodeText(bytes)).toEqual({ text: "“Próximo” – 5 €…", isCertain: false });
  });

  it.each([
    ["UTF-8 with a broken byte", Buffer.concat([Buffer.from(text), Buffer.of(0xff)])],
    ["UTF-8 that is cut in a character", Buffer.from(`${text}写`).subarray(0, -1)],
    ["UTF-8 with a mark and a broken byte", Buffer.concat([Buffer.from(`\ufeff${text}`), Buffer.of(0xe9, 0x20)])],
    ["a code page after 200 kB of ASCII", Buffer.from(`${"plain ".repeat(40_000)}é `, "latin1")],
  ])("is not certain of %s", (_, bytes) => expect(decodeText(bytes).isCertain).toBe(false));

  it("refuses a binary file", () => {
    expect(decodeText(readFileSync(join(REPOSITORY, "media", "icon.png")))).toBeUndefined();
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
