// Decoding long strings only when they are read must never change what is read.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AGENT_IDS } from "../../../src/core/session/session";
import { parseLazily, parseWhole } from "../../../src/node/sessions/json-line";
import { skeletonOf } from "../../../src/node/sessions/skeleton";
import { CAPTURES, copyCapture, mapValues, outcomeOf } from "./captures";

const plain = (value) => value && JSON.parse(JSON.stringify(value));
const TRICKY = ['"', "\\", '\\"', '","', '"}', "\n", "\0", "é", "税", "🛒", "\ud83d", "a", '{"type":"user"}'];
const tricky = fc.string({ unit: fc.constantFrom(...TRICKY), minLength: 1 });
const long = tricky.map((text) => text.repeat(Math.ceil(900 / text.length)));
const choices = fc.infiniteStream(fc.noBias(fc.nat(999)));

/** JSON with its keys in any order, any spacing, and some letters escaped. */
function respell(value, next) {
  const space = () => ["", "", " ", "\t "][next() % 4];
  const list = (parts) => parts.map((part) => space() + part + space()).join(",");
  if (Array.isArray(value)) return `[${list(value.map((item) => respell(item, next)))}]`;
  if (typeof value !== "object" || value === null) {
    const escape = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return next() % 2 ? JSON.stringify(value) : JSON.stringify(value).replace(/[^ -~]/g, escape);
  }
  const fields = Object.entries(value)
    .map(([key, item]) => ({ rank: next(), text: `${JSON.stringify(key)}${space()}:${space()}${respell(item, next)}` }))
    .sort((a, b) => a.rank - b.rank);
  return `{${list(fields.map(({ text }) => text))}}`;
}

describe("one line", () => {
  const { record } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      long,
      tricky,
      fc.integer(),
      fc.array(tie("value"), { maxLength: 3 }),
      tie("record"),
    ),
    record: fc.dictionary(fc.oneof(fc.string(), fc.constant("__proto__")), tie("value"), { maxKeys: 4 }),
  }));

  test("any record reads the same both ways", () => {
    fc.assert(
      fc.property(record, long, choices, (fields, twice, stream) => {
        const line = Buffer.from(respell({ fields, twice, again: [twice, `${twice}!`] }, () => stream.next().value));
        expect(skeletonOf(line).standIns).toBeGreaterThanOrEqual(3);
        expect(plain(parseLazily(line))).toEqual(plain(JSON.parse(line.toString())));
      }),
    );
  });

  test("a line that is cut, glued or padded is refused both ways, or read the same", () => {
    const tail = fc.constantFrom("", "\0\0", '{"type":"user","text":"x"}');
    fc.assert(
      fc.property(record, long, fc.nat(), tail, (fields, text, cut, glued) => {
        const whole = Buffer.from(JSON.stringify({ text, fields, last: text }));
        const line = Buffer.concat([whole.subarray(0, cut % whole.length), Buffer.from(glued)]);
        expect(plain(parseLazily(line))).toEqual(plain(parseWhole(line)));
      }),
    );
  });

  test("any run of escapes and bytes, valid or not, at any offset, is read or refused as the full parse does", () => {
    const PIECES = [
      "\\",
      "\\\\",
      '"',
      '\\"',
      "\\n",
      "\\/",
      "\\b",
      "\\f",
      "\\r",
      "\\t",
      "\\u",
      "\\u00E9",
      "\\q",
      "0",
      "f",
      "g",
    ];
    const piece = fc.oneof(
      { weight: 6, arbitrary: fc.constantFrom(...PIECES).map((text) => Buffer.from(text)) },
      { weight: 1, arbitrary: fc.uint8Array({ minLength: 1, maxLength: 1 }) },
    );
    fc.assert(
      fc.property(fc.nat(40), fc.array(piece, { maxLength: 6 }), fc.nat(20), (before, pieces, after) => {
        const start = Buffer.from(`{"text":"${"a".repeat(800 + before)}`);
        const line = Buffer.concat([start, ...pieces, Buffer.from(`${"a".repeat(after)}","next":1}`)]);
        const expected = parseWhole(line);
        expect(plain(parseLazily(line))).toEqual(plain(expected));
        if (expected) expect(skeletonOf(line).standIns).toBe(1);
      }),
      { numRuns: 20_000 },
    );
  });

  test("a long key and a repeated key are left to the full parse", () => {
    const text = "a".repeat(2000);
    expect(parseLazily(Buffer.from(`{"${text}":1}`))).toEqual({ [text]: 1 });
    expect(parseLazily(Buffer.from(`{"a":"${text}","a":2}`))).toEqual({ a: 2 });
  });

  test("a record can be read after later lines, however long they were", () => {
    const texts = [1000, 300_000, 9_000_000, 1000].map((length, index) => `${index}é`.padEnd(length, "x"));
    const records = texts.map((text) => parseLazily(Buffer.from(JSON.stringify({ text }))));
    expect(records.map((read, index) => read.text === texts[index])).toEqual([true, true, true, true]);
  });
});

test("every reader has a capture to be tested on", () => {
  expect([...new Set(CAPTURES.map(([agent]) => agent))].sort()).toEqual([...AGENT_IDS].sort());
});

describe.each(CAPTURES)("%s %s", (agent, name) => {
  test("key order and spacing change nothing", async () => {
    const file = copyCapture(agent, name);
    const expected = await file.readAfresh(parseWhole);
    // Where an object's keys are paths or questions, their order is the order of what is found.
    const sorted = (session) => ({ ...session, edits: session.edits.map((edit) => edit.path).sort() });
    await fc.assert(
      fc.asyncProperty(choices, async (stream) => {
        file.write(file.lines.map((line) => `${respell(JSON.parse(line), () => stream.next().value)}\r\n`).join(""));
        expect(sorted(await file.readAfresh(parseLazily))).toEqual(sorted(expected));
      }),
      { numRuns: 3 },
    );
  });

  test("both ways agree when any of its strings are bulky", async () => {
    const file = copyCapture(agent, name);
    await fc.assert(
      fc.asyncProperty(long, choices, async (bulk, stream) => {
        const next = () => stream.next().value;
        const swell = (value) =>
          typeof value === "string" && next() < (value.includes(" ") ? 600 : 20) ? value + bulk : value;
        file.write(file.lines.map((line) => `${respell(mapValues(JSON.parse(line), swell), next)}\n`).join(""));
        expect(await outcomeOf(file.readAfresh(parseLazily))).toEqual(await outcomeOf(file.readAfresh(parseWhole)));
      }),
      { numRuns: 6 },
    );
  });
});
