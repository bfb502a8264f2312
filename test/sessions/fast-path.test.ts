// The fast parser must never change what is read.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AGENTS } from "../../src/agents";
import { createFastParser, parseWhole } from "../../src/sessions/jsonl/scanner";
import { CAPTURES, copyCapture, mapValues, outcomeOf } from "./captures";

/** What a parser says of each line, copied before it goes on to the next. */
const linesBy = (parse, text) =>
  Array.from(parse(Buffer.from(text)), ({ record, end }) => ({ end, record: record && structuredClone(record) }));
const expectSameBothWays = (text, parse = createFastParser()) =>
  expect(linesBy(parse, text)).toEqual(linesBy(parseWhole, text));

/** Only the fast path gives one record for two lines. */
function takesFastPath(line) {
  const [first, second] = createFastParser()(Buffer.concat([Buffer.from(line), Buffer.from("\n"), Buffer.from(line)]));
  return first.record !== undefined && first.record === second.record;
}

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

describe("lines", () => {
  const { record } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      long,
      tricky,
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.constantFrom(true, false, null),
      fc.array(tie("value"), { maxLength: 3 }),
      tie("record"),
    ),
    record: fc.dictionary(fc.oneof(fc.string(), fc.constant("__proto__")), tie("value"), { maxKeys: 4 }),
  }));

  test("any record reads the same both ways", () => {
    fc.assert(
      fc.property(record, long, choices, (fields, twice, stream) => {
        const line = respell({ fields, twice, again: [twice, `${twice}!`] }, () => stream.next().value);
        expect(takesFastPath(line)).toBe(true);
        expectSameBothWays(line);
      }),
    );
  });

  test("lines of a few shapes read the same, whichever of their values change, over several texts", () => {
    const OTHERS = ["a", "b", "", 0, 1, -1.5e-7, "é", "x".repeat(98), "x".repeat(99), "y".repeat(99), null];
    fc.assert(
      fc.property(fc.array(record, { minLength: 1, maxLength: 4 }), choices, (shapes, stream) => {
        const oneOf = (list) => list[stream.next().value % list.length];
        const vary = (value) => (typeof value !== "object" && stream.next().value < 300 ? oneOf(OTHERS) : value);
        const parse = createFastParser();
        for (let text = 0; text < 3; text++) {
          const lines = Array.from({ length: 30 }, () => JSON.stringify(mapValues(oneOf(shapes), vary)));
          expectSameBothWays(lines.join("\n"), parse);
        }
      }),
    );
  });

  test("more shapes than are remembered read the same", () => {
    fc.assert(
      fc.property(choices, (stream) => {
        const line = () =>
          JSON.stringify({ [`key${stream.next().value}`]: stream.next().value % 2, text: "x".repeat(60) });
        expectSameBothWays(Array.from({ length: 3000 }, line).join("\n"));
      }),
      { numRuns: 5 },
    );
  });

  test("a line that is cut, glued or padded is refused both ways, or read the same", () => {
    const tail = fc.constantFrom("", "\0\0", '{"type":"user","text":"x"}');
    fc.assert(
      fc.property(record, long, fc.nat(), tail, (fields, text, cut, glued) => {
        const whole = Buffer.from(`${JSON.stringify({ text, fields, last: text })}\n`);
        expectSameBothWays(
          Buffer.concat([whole, whole.subarray(0, cut % whole.length), Buffer.from(`${glued}\n`), whole]),
        );
      }),
    );
  });

  test("any run of tokens, valid or not, is read or refused as the full parse does", () => {
    const TOKENS = [
      ...'{}[]:, \t\r\n\x01\x02"-+.e01/',
      '"a"',
      '"a":',
      '"b":',
      "true",
      "null",
      "-0",
      "1e5",
      '{"a":',
      "}\n",
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...TOKENS), { maxLength: 6 }), (tokens) => {
        const line = `{"a":${tokens.join("")}}`;
        expectSameBothWays([`{"a":0,"pad":"${"x".repeat(200)}"}`, line, '{"a":1}', line].join("\n"));
      }),
      { numRuns: 20_000 },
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
      fc.property(
        fc.oneof(fc.nat(40), fc.integer({ min: 80, max: 140 })),
        fc.array(piece, { maxLength: 6 }),
        fc.nat(20),
        (before, pieces, after) => {
          const start = Buffer.from(`{"text":"${"a".repeat(before)}`);
          const line = Buffer.concat([start, ...pieces, Buffer.from(`${"a".repeat(after)}","next":1}`)]);
          expectSameBothWays(line);
          expect(takesFastPath(line)).toBe(linesBy(parseWhole, line)[0].record !== undefined);
        },
      ),
      { numRuns: 20_000 },
    );
  });

  test.each([
    ["a long key", `{"${"a".repeat(2000)}":1}`],
    ["a repeated key", `{"a":"${"a".repeat(2000)}","a":2,"b":{"c":3},"b":4}`],
    ["keys that are numbers", '{"b":1,"2":2,"1":3}'],
    ["a long number", `{"a":1${"0".repeat(200)}}`],
    [
      "blank lines and lines too short to report",
      `\n\n${"{}\n".repeat(500)}${'{"a":[1,1,1,1,1,1,1,1]}\n'.repeat(500)}`,
    ],
    ["keys that differ only in broken bytes", Buffer.from('{"\xff":1}\n{"\xfe":2}\n{"\xff":1}', "latin1")],
    ["a line too long to keep room for", `{"a":"1é${"x".repeat(9e6)}"}\n{"a":"${"y".repeat(200)}"}`],
  ])("%s", (_, text) => {
    expect(linesBy(createFastParser(), text)).toEqual(linesBy(parseWhole, text));
  });
});

test("every reader of lines has a capture to be tested on", () => {
  const withReader = AGENTS.filter(({ sources }) =>
    sources.some(({ reader }) => reader?.patterns.some((pattern) => /\.jsonl|\*$/.test(pattern))),
  );
  expect([...new Set(CAPTURES.map(([agent]) => agent))]).toEqual(withReader.map(({ id }) => id));
});

/** Lends each record for one line: to change it, or to touch it later, throws. */
function* parseOnLoan(bytes) {
  for (const { record, end } of parseWhole(bytes)) {
    const loans = [];
    const lend = (value) => {
      if (typeof value !== "object" || value === null) return value;
      loans.push(Proxy.revocable(Object.freeze(value), {}));
      return loans.at(-1).proxy;
    };
    yield { record: mapValues(record, lend), end };
    for (const { revoke } of loans) revoke();
  }
}

describe.each(CAPTURES)("%s %s", (agent, name) => {
  test("key order and spacing change nothing", async () => {
    const file = copyCapture(agent, name);
    const expected = await file.readAfresh(parseWhole);
    // Where an object's keys are paths or questions, their order is the order of what is found.
    const sorted = (session) => ({ ...session, edits: session.edits.map((edit) => edit.path).sort() });
    await fc.assert(
      fc.asyncProperty(choices, async (stream) => {
        file.write(file.lines.map((line) => `${respell(JSON.parse(line), () => stream.next().value)}\r\n`).join(""));
        expect(sorted(await file.readAfresh(createFastParser()))).toEqual(sorted(expected));
      }),
      { numRuns: 3 },
    );
  });

  test("the reader neither keeps nor changes a record, which the fast parser uses again", async () => {
    const file = copyCapture(agent, name);
    expect(await file.readAfresh(parseOnLoan)).toEqual(await file.readAfresh(parseWhole));
  });

  test("both ways agree when any of its strings are bulky", async () => {
    const file = copyCapture(agent, name);
    await fc.assert(
      fc.asyncProperty(long, choices, async (bulk, stream) => {
        const next = () => stream.next().value;
        const swell = (value) =>
          typeof value === "string" && next() < (value.includes(" ") ? 600 : 20) ? value + bulk : value;
        file.write(file.lines.map((line) => `${respell(mapValues(JSON.parse(line), swell), next)}\n`).join(""));
        expect(await outcomeOf(file.readAfresh(createFastParser()))).toEqual(
          await outcomeOf(file.readAfresh(parseWhole)),
        );
      }),
      { numRuns: 6 },
    );
  });
});
