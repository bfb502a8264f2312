import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { addMember, removeMember } from "../../../src/agents/setup/json-edits";
import { parseEditedJson } from "../../../src/platform/json";

const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " /* a, b */ ", " // c, }\n");
const member = fc.tuple(gap, fc.constantFrom("1", '"x,}"', "[]", '{"y": [1]}'), gap);

/** Objects as people write them, with comments anywhere and maybe a trailing comma. */
const objects = fc.tuple(fc.array(member, { maxLength: 4 }), fc.boolean(), gap).map(([members, trailing, end]) => {
  const body = members.map(([before, value, after], index) => `${before}"k${index}": ${value}${after}`).join(",");
  return `{${body}${trailing && body ? "," : ""}${end}}\n`;
});

const comments = (text) => text.match(/\/\* a, b \*\/|\/\/ c, \}/g) ?? [];

test("adding a property changes no other value and no comment", () => {
  fc.assert(
    fc.property(objects, (text) => {
      const added = addMember(text, [], "new", { a: [1] });
      expect(parseEditedJson(added)).toEqual({ value: { ...parse(text), new: { a: [1] } } });
      expect(comments(added)).toEqual(comments(text));
    }),
    { numRuns: 1_000 },
  );
});

test("removing any property changes no other value and no comment", () => {
  fc.assert(
    fc.property(objects, fc.nat(3), (text, index) => {
      const removed = removeMember(text, [`k${index}`]);
      const rest = Object.entries(parse(text)).filter(([key]) => key !== `k${index}`);
      expect(parseEditedJson(removed)).toEqual({ value: Object.fromEntries(rest) });
      expect(comments(removed)).toEqual(comments(text));
    }),
    { numRuns: 1_000 },
  );
});

test.each([
  "{}\n",
  '{"a":1}',
  '{ "a": 1 }',
  '{"a": [\n  1\n]}',
  '{\n  "a": 1\n}\n',
  '{\r\n\t"a": 1 // why\r\n}\r\n',
  '{\n    "a": 1,\n    // "b": 2,\n}',
  "{\n  // nothing yet\n}",
])("removing what was added to %j gives back the same bytes", (text) => {
  expect(removeMember(addMember(text, [], "new", { a: [1] }), ["new"])).toBe(text);
});

test("what is added follows the file's indentation and line ends", () => {
  expect(addMember('{\r\n\t"a": []\r\n}', ["a"], undefined, { b: 1 })).toBe(
    '{\r\n\t"a": [\r\n\t\t{\r\n\t\t\t"b": 1\r\n\t\t}\r\n\t]\r\n}',
  );
});
