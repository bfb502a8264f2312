import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "../../webview-ui/markdown/Markdown";

const render = (text, options = {}) =>
  renderToStaticMarkup(createElement(Markdown, { text, ...options })).replace(/ data-start="\d+"/g, "");

test("a table is read behind a byte order mark and under CRLF, and an empty cell keeps its column", () => {
  const html = render("\ufeff# Title\r\n\r\n| a | b |\r\n|---|---|\r\n| | 2 |\r\n");
  expect(html).toMatch(/<h1> ?Title<\/h1>/);
  expect(html).toContain("<tr><td></td><td>2</td></tr>");
});

test("ids side by side reach the decorator as one run, with its offset", () => {
  const runs = [];
  render("*So* [a1][d2] holds", { renderText: (text, offset) => void runs.push([text, offset]) });
  expect(runs).toEqual([
    ["So", 1],
    [" [a1][d2] holds", 4],
  ]);
});

test("very deep nesting is shown as text", () => {
  expect(render(`${"> ".repeat(500)}deep`)).toContain("deep");
  expect(render(`${"> ".repeat(50_000)}deep`)).toContain("deep");
});

test("no text gives an element or an address that could load or run something", () => {
  const pieces = [
    "<img src=x>",
    "<script>",
    "<",
    ">",
    "[a]",
    "![a]",
    "(",
    ")",
    "command:x",
    "javascript:x",
    "https://a.invalid",
    " ",
    "\n",
    "`",
    "*",
    '"',
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14 }), (text) => {
      const html = render(text);
      expect(html).not.toMatch(/<(?:img|script)|<[^>]* src="/);
      for (const [, address] of html.matchAll(/ href="([^"]*)"/g)) expect(address).toMatch(/^https:\/\//);
    }),
    { numRuns: 2000 },
  );
});
