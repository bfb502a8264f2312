import fc from "fast-check";
import { appendFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { LINE_LIMIT_BYTES, LineSplitter, splitLines } from "../../src/sessions/jsonl/lines";
import { claudeRows } from "../support/claude-rows";
import { createScratch } from "../support/scratch";
import { directionsOf, readContent, sessionsOn } from "../support/sessions";
import { CAPTURES, copyCapture, mapValues, outcomeOf } from "./captures";

describe.each(CAPTURES)("%s %s", (agent, name) => {
  /** Each gives what stands between two whole records in place of a line feed. */
  const DAMAGE = {
    glued: () => "",
    "padded with NUL": () => "\n\0\0\0\0",
    "padded and glued": () => "\0\0",
    "a cut line": (cut) => `\n${cut}\n`,
    "a cut line glued to the next": (cut) => `\n${cut}`,
    "a cut line glued to the last": (cut) => `${cut}\n`,
    "not JSON": () => "\n[1] + done\n",
  };

  test("every whole record is recovered from a damaged line, and the line is counted", async () => {
    const file = copyCapture(agent, name);
    const whole = await file.readAfresh();
    const damage = fc.constantFrom(...Object.keys(DAMAGE));
    const place = fc.integer({ min: 1, max: file.lines.length - 1 });
    await fc.assert(
      fc.asyncProperty(damage, place, fc.nat(), async (kind, at, length) => {
        const line = file.lines[at];
        const between = DAMAGE[kind](line.slice(0, 1 + (length % (line.length - 1))));
        file.write(`${file.lines.slice(0, at).join("\n")}${between}${file.lines.slice(at).join("\n")}\n`);
        expect(await file.readAfresh()).toEqual({ ...whole, damagedLines: 1 });
      }),
      { numRuns: 30 },
    );
  });

  test("a byte order mark, blank lines, unknown records and a missing last line feed are no damage", async () => {
    const file = copyCapture(agent, name);
    const whole = await file.readAfresh();
    file.write(`\ufeff${file.lines.join('\n\n{"type":"from-a-later-release"}\r\n')}`);
    expect(await file.readAfresh()).toEqual(whole);
  });

  test("fields of any type, anywhere, never crash the reader", async () => {
    const file = copyCapture(agent, name);
    const odd = [null, 0, -1, 1e99, true, "", "__proto__", "constructor", [], [null], {}, "\ud83d"];
    await fc.assert(
      fc.asyncProperty(fc.infiniteStream(fc.noBias(fc.nat(odd.length * 15))), async (stream) => {
        const spoil = (value) => {
          const index = stream.next().value;
          return index < odd.length ? odd[index] : value;
        };
        file.write(file.lines.map((line) => `${JSON.stringify(mapValues(JSON.parse(line), spoil))}\n`).join(""));
        const outcome = await outcomeOf(file.readAfresh());
        expect(JSON.stringify(outcome)).not.toMatch(/\\ud83d/);
        for (const entry of outcome.entries ?? []) expect(Date.parse(entry.ts)).not.toBeNaN();
      }),
      { numRuns: 12 },
    );
  });
});

function twoPrompts() {
  const chat = claudeRows();
  return [chat.prompt("First"), chat.prompt("Second")].map((row) => `${JSON.stringify(row)}\n`);
}

test("a last line that is still being written is counted and left out", async () => {
  const [first, second] = twoPrompts();
  const session = await readContent(first + second.slice(0, -20));
  expect([directionsOf(session), session.damagedLines]).toEqual([["First"], 1]);
});

test("a line over the limit is a counted skip", async () => {
  const scratch = createScratch();
  const path = join(scratch.folder, "long.jsonl");
  const [first, second] = twoPrompts();
  writeFileSync(path, first);
  truncateSync(path, first.length + LINE_LIMIT_BYTES + 1);
  appendFileSync(path, `\n${second}`);
  const session = await sessionsOn(scratch).read(path);
  expect([directionsOf(session), session.damagedLines]).toEqual([["First", "Second"], 1]);
});

test("a record nested a hundred thousand levels deep does no harm", async () => {
  const deep = `{"type":"user","message":{"content":${"[".repeat(1e5)}"${"a".repeat(999)}"${"]".repeat(1e5)}}}\n`;
  expect(directionsOf(await readContent(twoPrompts().join(deep)))).toEqual(["First", "Second"]);
});

test("lines and their offsets do not depend on where chunks end", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: fc.constantFrom("a", "b", "\n"), maxLength: 4 })), (chunks) => {
      const splitter = new LineSplitter(0, 4);
      const lines = [...chunks.flatMap((chunk) => splitter.push(Buffer.from(chunk))), splitter.rest()];
      const text = chunks.join("");
      expect(lines.flatMap(({ bytes }) => (bytes ? splitLines(bytes).map(String) : [undefined]))).toEqual(
        text.split("\n").map((line) => (line.length > 4 ? undefined : line)),
      );
      expect(lines.map(({ start, end }) => text.slice(start, end)).join("")).toBe(text);
    }),
  );
});

describe("a file that is no transcript", () => {
  test.each([
    ["", "empty-transcript"],
    ["# Notes\n", "foreign-transcript"],
    ['{"level":"info","message":"started"}\n', "foreign-transcript"],
    ["\x89PNG\0\0\0", "foreign-transcript"],
  ])("%j fails as %s", async (content, code) => {
    await expect(readContent(content)).rejects.toMatchObject({ failure: { code } });
  });

  test("a folder and a missing file fail by name", async () => {
    const scratch = createScratch();
    const failureOf = (path) => outcomeOf(sessionsOn(scratch).read(path));
    const missing = join(scratch.folder, "gone.jsonl");
    expect(await failureOf(scratch.folder)).toEqual({ code: "not-a-file", path: scratch.folder });
    expect(await failureOf(missing)).toEqual({ code: "not-found", path: missing });
  });
});

describe("a compressed transcript", () => {
  /** A Zstandard frame of stored blocks. */
  function frame(blocks) {
    const parts = blocks.flatMap((block, index) => {
      const header = Buffer.alloc(3);
      header.writeUIntLE(Buffer.byteLength(block) * 8 + Number(index === blocks.length - 1), 0, 3);
      return [header, Buffer.from(block)];
    });
    return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58]), ...parts]);
  }

  test("is read across frames, and as far as it goes when it is cut", async () => {
    const [first, second] = twoPrompts();
    const whole = await readContent(Buffer.concat([frame([first]), frame([second])]), "a.jsonl.zst");
    const cut = await readContent(frame([first, second]).subarray(0, -9), "a.jsonl.zst");
    expect([directionsOf(whole), whole.damagedLines]).toEqual([["First", "Second"], 0]);
    expect([directionsOf(cut), cut.damagedLines]).toEqual([["First"], 1]);
  });
});
