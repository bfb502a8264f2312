import fc from "fast-check";
import { expect, test } from "vitest";
import { parseHandoff } from "../../src/handoff/parse";
import { inlineText } from "../../src/handoff/prd/inline-text";
import { quoteItem, quoteText } from "../../src/handoff/prd/quote";
import { readQuoteEntries } from "../../src/handoff/prd/quote-entries";
import { LANGUAGES } from "../../src/project/terms";
import { codes, gate, hostileItem, hostileText, item, prd, step } from "../support/prds";

const RUNS = { numRuns: 1000 };
const shape = (text) => {
  const { header, sections, steps } = parseHandoff(text);
  return {
    header,
    sections: sections.map(({ title }) => title),
    steps: steps.map(({ trivial, done }) => [trivial, done]),
  };
};

test("each quote takes the lightest form that is safe", () => {
  expect(quoteItem(item("d1", "Use cents"))).toBe("- [d1] “Use cents”");
  expect(quoteItem(item("d1", 'Use "cents"\n\nalways'))).toBe('- [d1]\n  > Use "cents"\n  >\n  > always');
  expect(quoteItem(item("d1", "<b>```"))).toBe("- [d1]\n  > ````text\n  > <b>```\n  > ````");
  expect(quoteItem(item("a1", { question: "Which?", answer: "This" }), { language: "pt" })).toBe(
    "- [a1] “Which?”\n  - Resposta: “This”",
  );
});

test("a long item is cut between words, with a pointer to the LOG", () => {
  expect(quoteItem(item("d1", "one two three four five"), { limit: 16 })).toBe(
    "- [d1] (cut; the LOG has all of it) “one two three…”",
  );
});

test("a secret in an unredacted item is not copied, and the quote still matches", () => {
  const said = item("d1", `Deploy with the key ghp_${"aB3dE5".repeat(6)} from now on`);
  expect(quoteItem(said)).toContain("[REDACTED:");
  expect(codes(prd({ decisions: quoteItem(said) }), { items: [said] })).toEqual([]);
});

test("a quoted item cites its own id and forges nothing, whatever it holds and wherever it is cut", () => {
  const options = fc.record({ language: fc.constantFrom(...LANGUAGES), limit: fc.constantFrom(12, 40, 800) });
  fc.assert(
    fc.property(hostileItem, options, fc.constantFrom("\n", "\r\n"), (said, chosen, lineEnd) => {
      const text = prd({ decisions: `${quoteItem(said, chosen)}\n- Later words [d3]` }).replaceAll("\n", lineEnd);
      const { findings } = gate(text, { items: [said, item("d2", "Another"), item("d3", "A third")] });
      expect(findings.filter(({ code }) => code !== "home-path" && code !== "citation-weak")).toMatchObject([
        { code: "unreferenced-id", ids: ["d2"] },
      ]);
      expect(shape(text)).toEqual(shape(prd()));
      expect(readQuoteEntries(parseHandoff(text))).toMatchObject([{ id: said.id, untouched: true }]);
    }),
    RUNS,
  );
});

test("ids in an inherited quote count for nothing in the new session", () => {
  fc.assert(
    fc.property(hostileItem, (said) => {
      const text = prd({ decisions: quoteItem(said).replace("]", "@1a2b3c4d]") });
      expect(gate(text, { items: [item("d1", "New"), item("d2", "Newer")] }).coverage.unreferenced).toEqual([
        "d1",
        "d2",
      ]);
    }),
  );
});

test("the words of a quote are read back exactly", () => {
  const printable = hostileText
    .map((text) => text.replace(/[^\P{Cc}\n\t]|[\u2028\u2029]/gu, "").trim())
    .filter(Boolean);
  fc.assert(
    fc.property(printable, (words) => {
      const [entry] = readQuoteEntries(parseHandoff(quoteItem(item("d1", words), { limit: Infinity })));
      expect(entry.parts[0].text).toBe(words);
    }),
    RUNS,
  );
});

test("words quoted with no id forge nothing", () => {
  fc.assert(
    fc.property(hostileText, (words) => {
      const text = prd({ decisions: quoteText("- Last request:", words) });
      expect(gate(text, { items: [item("d1", words), item("d2", "Another")] }).coverage.unreferenced).toEqual([
        "d1",
        "d2",
      ]);
      expect(codes(text)).not.toContain("placeholder");
      expect(shape(text)).toEqual(shape(prd()));
    }),
    RUNS,
  );
});

test("inline text forges nothing in a title or a line", () => {
  fc.assert(
    fc.property(hostileText, (words) => {
      const text = prd({ decisions: `- ${inlineText(words)}`, steps: step(1, inlineText(words)) });
      const { citations, quotedCitations } = parseHandoff(text);
      expect([...citations, ...quotedCitations]).toEqual([]);
      expect(codes(text)).not.toContain("placeholder");
      expect(shape(text)).toEqual(shape(prd()));
    }),
    RUNS,
  );
});
