// Decoding long strings only when they are read must never change what is read.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AGENT_IDS } from "../../../src/core/session/session";
import { parseLazily, parseWhole } from "../../../src/node/sessions/json-line";
import { CAPTURES, copyCapture, mapValues, outcomeOf } from "./captures";

const asLine = (json) => Buffer.from(json).toString("latin1");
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
        const line = asLine(respell({ fields, twice, again: [twice, `${twice}!`] }, () => stream.next().value));
        expect(plain(parseLazily(line))).toEqual(plain(JSON.parse(Buffer.from(line, "latin1").toString())));
      }),
    );
  });

  test("a line that is cut, glued or padded is refused both ways, or read the same", () => {
    const tail = fc.constantFrom("", "\0\0", '{"type":"user","text":"x"}');
    fc.assert(
      fc.property(record, long, fc.nat(), tail, (fields, text, cut, glued) => {
        const whole = asLine(JSON.stringify({ text, fields, last: text }));
        const line = whole.slice(0, cut % whole.length) + glued;
        expect(plain(parseLazily(line))).toEqual(plain(parseWhole(line)));
      }),
    );
  });

  test("a long key and a repeated key are left to the full parse", () => {
    const text = "a".repeat(2000);
    expect(parseLazily(`{"${text}":1}`)).toEqual({ [text]: 1 });
    expect(parseLazily(`{"a":"${text}","a":2}`)).toEqual({ a: 2 });
  });

  test("a stray control character or backslash within a long string costs nothing else", () => {
    const text = `${"a".repeat(2000)}\u001b\\q`;
    expect(parseLazily(`{"a":"${text}\\n"}`).a).toBe(`${text}\n`);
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
