import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { carriedEntries, dropCarried, keepCarried } from "../../../src/features/edit/carried";
import { fileAllAsSuggested, fileItems, makeSteps, waiveItems } from "../../../src/features/edit/filing";
import { FILING_SECTIONS, suggestSection } from "../../../src/features/edit/suggest";
import { roleText } from "../../../src/handoff/handoff";
import { parseHandoff } from "../../../src/handoff/parse";
import { quoteItem } from "../../../src/handoff/prd/quote";
import { codes, edited, gate, hostileItem, hostileText, item, prd, step } from "../../support/prds";

const items = [item("d1", "Add coupons"), item("d2", "Never use floats"), item("d3", "ok")];
const [d1, d2, d3] = items;
const unfiled = (...listed) => `## Not Yet Filed\n\n${listed.map((entry) => quoteItem(entry)).join("\n")}`;
const draft = prd({ decisions: "{{what was decided}}", more: unfiled(...items) });
const sections = (text) => parseHandoff(text).sections.map(({ title }) => title);

describe("filing", () => {
  test("the quote replaces a lone placeholder and leaves Not Yet Filed", () => {
    expect(edited(draft, fileItems, [d1], "decisions")).toBe(
      prd({ decisions: "- [d1] “Add coupons”", more: unfiled(d2, d3) }),
    );
  });

  test("an absent section is created in its place and in the handoff's language", () => {
    const text = draft
      .replace("Summary", "Resumo")
      .replace("Next Steps", "Próximos Passos")
      .replace("Not Yet Filed", "A Arquivar");
    expect(sections(edited(edited(text, fileItems, [d2], "standing-rules"), fileItems, [d1], "ruled-out"))).toEqual([
      "Resumo",
      "Regras Permanentes",
      "Discussions and Decisions",
      "Descartado",
      "Próximos Passos",
      "A Arquivar",
    ]);
  });

  test("filing again moves the quote, and filing in the same place changes nothing", () => {
    const pinned = edited(edited(draft, fileItems, [d2, d1], "decisions"), fileItems, [d2], "standing-rules");
    expect(pinned.match(/Never use floats/g)).toHaveLength(1);
    expect(fileItems(parseHandoff(pinned), [d2], "standing-rules")).toEqual([]);
  });

  test("a remark on an entry moves with it", () => {
    const text = edited(
      draft.replace("“Add coupons”", "“Add coupons” but not gift cards"),
      fileItems,
      [d1],
      "decisions",
    );
    expect(roleText(parseHandoff(text), "decisions")).toBe("- [d1] “Add coupons” but not gift cards");
  });

  test("filing everything as suggested passes the gate and removes Not Yet Filed", () => {
    const text = edited(prd({ more: unfiled(...items) }), fileAllAsSuggested, { items });
    expect(codes(text, { items })).toEqual([]);
    expect(sections(text)).toEqual([
      "Summary",
      "Context and Purpose",
      "Standing Rules",
      "Discussions and Decisions",
      "Next Steps",
      "Extra Context",
    ]);
  });

  test.each(["```\nopen", "````\n```\nopen\n```", "```\nopen ```", "<!--\nopen", "<div hidden>\n\nopen\n\n## Later"])(
    "%j, which was never closed, does not swallow the quote",
    (open) => {
      for (const section of ["findings", "extra"]) {
        const text = edited(prd({ more: `## Findings & Gotchas\n${open}` }), fileItems, [d1], section);
        expect(gate(text, { items: [d1] }).coverage.referenced).toEqual(["d1"]);
      }
    },
  );

  test("filing any words anywhere passes the gate, keeps the line ends and changes no other line", () => {
    fc.assert(
      fc.property(
        hostileItem,
        fc.constantFrom(...FILING_SECTIONS),
        fc.constantFrom("\n", "\r\n"),
        (said, section, lineEnd) => {
          const text = edited(prd({ more: unfiled(said) }).replaceAll("\n", lineEnd), fileItems, [said], section);
          expect(codes(text, { items: [said] }).filter((code) => code !== "home-path")).toEqual([]);
          expect(text.replaceAll(lineEnd, "")).not.toMatch(/[\r\n]/);
          const lines = text.split(lineEnd);
          expect(
            prd()
              .split("\n")
              .filter((line) => !lines.includes(line)),
          ).toEqual([]);
        },
      ),
      { numRuns: 500 },
    );
  });

  test("a step made of any words cites the item and leaves four fields to fill in", () => {
    fc.assert(
      fc.property(hostileItem, (said) => {
        const text = edited(prd({ more: unfiled(said) }), makeSteps, [said]);
        const { findings, coverage } = gate(text, { items: [said, d2] });
        expect(coverage.referenced).toEqual([said.id]);
        expect(findings.filter(({ code }) => code === "step-field-missing")).toMatchObject([
          { step: 1, fields: { length: 4 } },
        ]);
        expect(findings.map(({ code }) => code)).not.toContain("quote-mismatch");
        expect(edited(text, makeSteps, [said])).toBe(text);
      }),
      { numRuns: 500 },
    );
  });
});

describe("waiving", () => {
  test("the waiver takes the place of the last entry", () => {
    expect(edited(prd({ more: unfiled(d3) }), waiveItems, ["d3"], "small talk")).toBe(
      prd({ more: "## Waived\n\n- [d3] small talk" }),
    );
  });

  test("a waiver with no reason is replaced, and a blank reason changes nothing", () => {
    const text = prd({ more: "## Waived\n\n- [d3]" });
    expect(edited(text, waiveItems, ["d3"], "small talk")).toBe(prd({ more: "## Waived\n\n- [d3] small talk" }));
    expect(edited(text, waiveItems, ["d3"], " ")).toBe(text);
  });

  test("any reason waives the one id", () => {
    fc.assert(
      fc.property(hostileText, (reason) => {
        const { coverage } = gate(edited(draft, waiveItems, ["d1"], `${reason} because`), { items });
        expect(coverage.unreferenced).toEqual(["d2", "d3"]);
      }),
    );
  });
});

test.each([
  ["Always run the linter first", "standing-rules"],
  ["Don’t touch the payments module", "standing-rules"],
  ["Leave README.md alone", "standing-rules"],
  ["Não mexa no banco", "standing-rules"],
  ["不要改数据库", "standing-rules"],
  ["必ずテストを書いて", "standing-rules"],
  ["We tried Redis and it didn't work", "ruled-out"],
  ["Isso não funcionou", "ruled-out"],
  ["Careful, the build fails on Windows", "findings"],
  ["Never mind, use Postgres", "decisions"],
  ["Ok, thanks!", "extra"],
])("“%s” is suggested for %s", (words, section) => {
  expect(suggestSection(item("d5", words))).toBe(section);
});

describe("Carried Over", () => {
  const old = `#${step(7, "Old step")}\n- **Status:** changed`;
  const text = prd({
    more: `## Carried Over\n\n### Next Steps\n\n${old}\n\n### Findings & Gotchas\n\n- One [d1@1a2b3c4d]\n- Two`,
  });
  const entries = carriedEntries(parseHandoff(text));

  test("each entry knows where it would go", () => {
    expect(entries.map(({ target }) => target)).toEqual(["next-steps", "findings", "findings"]);
  });

  test("keeping everything moves it word for word and leaves no trace of the section", () => {
    const expected = prd({
      steps: `${step()}\n\n${step(2, "Old step")}`,
      more: "## Findings & Gotchas\n\n- One [d1@1a2b3c4d]\n- Two",
    });
    expect(edited(text, keepCarried, entries)).toBe(expected);
  });

  test("dropping removes only the entry, and a subheading with its last one", () => {
    expect(edited(text, dropCarried, entries.slice(0, 2))).toBe(
      prd({ more: "## Carried Over\n\n### Findings & Gotchas\n\n- Two" }),
    );
  });
});
