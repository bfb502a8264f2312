import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cellsOf, NESTING_LIMIT, PARTS_LIMIT } from "../../src/markdown/blocks";
import { parseMarkdown } from "../../src/markdown/document";
import { plainText } from "../../src/markdown/inline";
import { locator } from "../../src/markdown/lines";
import { textOf } from "../../src/markdown/spans";
import { countWords, labelKey, lettersOf, wordsOf } from "../../src/markdown/words";

const outline = (text) => parseMarkdown(text).blocks.map((block) => `${block.kind}: ${textOf(text, block.content)}`);

describe("blocks", () => {
  test("a byte order mark and front matter hide no heading and add none", () => {
    expect(outline("\ufeff# One")).toEqual(["heading: One"]);
    expect(outline("\ufeff---\r\ntitle: x\r\n---\r\n## Two ##\r\n")).toEqual(["heading: Two"]);
  });

  test("a table with CRLF line ends has rows and cells", () => {
    const text = "Intro\r\n| a | b \\| c |\r\n|---|---|\r\n| 1 | |\r\n";
    const [, table] = parseMarkdown(text).blocks;
    const cells = table.children.map((row) => cellsOf(text, row).map((cell) => textOf(text, cell)));
    expect(cells).toEqual([
      ["a", "b \\| c"],
      ["1", ""],
    ]);
  });

  test("a rule under several lines does not make them a heading", () => {
    expect(outline("a\nb\n---\nc\n---")).toEqual(["paragraph: a\nb", "rule: ---", "heading: c"]);
  });

  test("parts are read up to the limit and refused beyond it", () => {
    expect(parseMarkdown(`${"[".repeat(PARTS_LIMIT - 1)}x`).leaves).toHaveLength(1);
    for (const part of ["[", "<", "{{", "\r\n"])
      expect(() => parseMarkdown(part.repeat(PARTS_LIMIT + 1))).toThrow("too-many-parts");
    expect(() => parseMarkdown(`${"\n".repeat(PARTS_LIMIT - 9)}${"- ".repeat(10)}x\n\ny`)).toThrow("too-many-parts");
  });

  test("nesting is read up to the limit and refused beyond it", () => {
    expect(parseMarkdown(`${"- ".repeat(NESTING_LIMIT)}x`).leaves).toHaveLength(1);
    expect(() => parseMarkdown(`${"> ".repeat(NESTING_LIMIT + 1)}x`)).toThrow("too-deep");
    expect(() => parseMarkdown(">".repeat(1_000_000))).toThrow("too-deep");
  });
});

describe("inline syntax", () => {
  test("prose drops comments and fences, and keeps every offset", () => {
    const text = "a <!-- b --> `<!--` c -->\n\n~~~\nd\n~~~\n<div><!--\n\ne\n\n--> f";
    const { prose } = parseMarkdown(text);
    expect(prose).toHaveLength(text.length);
    expect(prose.split(/\s+/)).toEqual(["a", "`<!--`", "c", "-->", "<div>", "f"]);
  });

  test.each([
    ['say "one "two" three" now', ['"one "two" three"']],
    ['a 5" nail and a 7" nail', []],
    ["it's the users' 'own words' here", ["'own words'"]],
    ["用户说「不要缓存」和“别动”", ["「不要缓存」", "“别动”"]],
    ['`"code"` and „zwei Worte“', ["„zwei Worte“"]],
  ])("the quotations in %s are found", (text, expected) => {
    expect(parseMarkdown(text).quotations.map((span) => textOf(text, span))).toEqual(expected);
  });

  test.each([
    "<a ",
    '<a b="',
    '<a b="\'" c=\'"',
    "<?",
    "<!x",
    "<b>",
    "</b>",
    "[",
    "![",
    "[](",
    '[](a "',
    "[](<",
    "[a]: b\n",
    "[a][",
    " ",
  ])("a long run of %j is read to its end", (unit) => {
    const text = `[z]: #\n\nText [a](${unit.repeat(180_000 / unit.length)}.\n\n<i hidden>last</i>`;
    expect(textOf(text, parseMarkdown(text).hidden.at(-1))).toBe("<i hidden>last</i>");
  });

  test("plain text loses its markup and keeps identifiers", () => {
    expect(plainText("**Fix** `__init__` in [the docs](a.md), _now_: snake_case \\[x\\] 2 * 3")).toBe(
      "Fix __init__ in the docs, now: snake_case [x] 2 * 3",
    );
  });
});

test("a label's key has no number, emoji, accent or remark", () => {
  expect(labelKey("🚀 3. Pro\u0301ximos Passos (em ordem)")).toBe("proximos passos");
});

test("each CJK character is a word", () => {
  expect(countWords("don't use 缓存 here")).toBe(5);
});

test("the short cut for ASCII reads words as the general path does", () => {
  const read = (text) => [countWords(text), lettersOf(text), wordsOf(text)];
  const ascii = fc.string({ unit: fc.oneof(fc.constantFrom("'", "a", "Z", "7"), fc.string({ unit: "binary-ascii" })) });
  fc.assert(fc.property(ascii, (text) => void expect(read(text)).toEqual(read(`${text} ·`))));
});

test("lines and columns count from 1", () => {
  expect([0, 4, 6].map(locator("a\r\nbc\n"))).toEqual([
    { line: 1, column: 1 },
    { line: 2, column: 2 },
    { line: 3, column: 1 },
  ]);
});
