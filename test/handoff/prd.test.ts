import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runGate } from "../../src/features/gate/gate";
import { describeFinding } from "../../src/features/gate/wording";
import { briefSection } from "../../src/handoff/brief/parse";
import { parseHandoff } from "../../src/handoff/parse";
import { writeHeader } from "../../src/handoff/prd/header";
import { PRD_TITLE, SECTION_TITLES } from "../../src/handoff/prd/vocabulary";
import { HandoffError } from "../../src/platform/errors";
import { LANGUAGES, PRD_SECTIONS } from "../../src/project/terms";
import { codes, directions, hostileText, item, prd, step } from "../support/prds";
import { FIXTURES } from "../support/scratch";

const titles = (text) => parseHandoff(text).steps.map(({ title }) => title);

test("a PRD of the Python skill is read with its header, steps and ids", () => {
  const handoff = parseHandoff(readFileSync(join(FIXTURES, "handoffs", "prd-pt.HANDOFF.md"), "utf8"));
  expect(handoff).toMatchObject({
    format: "prd",
    language: "pt",
    header: { module: "frete", date: "2026-12-18 10:12" },
  });
  expect(handoff.citations.map(({ id }) => id)).toEqual(["a1", "d1", "d2"]);
  expect(runGate(handoff, {}).findings).toMatchObject([
    { code: "step-field-missing", step: 1, fields: ["doneWhen", "likelyFiles", "openDecision"] },
  ]);
});

test.each(LANGUAGES)("every section and header line written in %s is read back", (language) => {
  const header = {
    date: "2026-03-14 10:00 +01:00",
    project: "C:\\my_shop",
    module: "web",
    session: "a-1",
    goal: "QA: all",
    log: "x/LOG-a-1.md",
  };
  const sections = PRD_SECTIONS.map((role) => `## ${SECTION_TITLES[language][role]}\n`).join("");
  const handoff = parseHandoff(`# ${PRD_TITLE}\n${writeHeader(header)}\n\n${sections}`);
  expect(handoff).toMatchObject({ header, language });
  expect(handoff.sections.flatMap(({ roles }) => roles)).toEqual(PRD_SECTIONS);
});

describe("an honest PRD has no finding", () => {
  const items = [item("d1", "Store all prices in cents, não em reais"), item("d2", "No floats")];
  const english = prd({ decisions: 'As asked, "store all prices in cents, não em reais" [d1], and no floats [d2].' });
  const portuguese = english
    .replace("Summary", "Resumo")
    .replace("Next Steps", "Próximos Passos")
    .replace("Action", "Ação")
    .replace("Done when", "Critério de pronto")
    .replace("Likely files", "Arquivos prováveis")
    .replace("Open decision", "Decisão em aberto");
  const FIELD = /^- \*\*(.+):\*\* (.*)$/gm;
  const spellings = {
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    "lone carriage returns": (text) => text.replaceAll("\n", "\r"),
    "a byte order mark": (text) => `\ufeff${text}`,
    "front matter": (text) => `---\ntags: [d9]\n---\n${text}`,
    "decomposed accents": (text) => text.normalize("NFD"),
    "dropped accents": (text) => text.normalize("NFD").replace(/\p{M}/gu, ""),
    "the colon outside the bold": (text) => text.replaceAll(":**", "**:"),
    "full-width colons": (text) => text.replaceAll(":** ", "：**").replace("Session: ", "Session："),
    "French spacing": (text) => text.replaceAll(":**", "\u00a0:**"),
    "no-break spaces after labels": (text) => text.replaceAll("** ", "**\u00a0"),
    "plain labels": (text) => text.replaceAll("**", ""),
    "italic labels": (text) => text.replaceAll("**", "_"),
    "bold italic labels": (text) => text.replaceAll("**", "***"),
    "labels in capitals": (text) => text.replace(/\*\*.+\*\*/g, (label) => label.toUpperCase()),
    "labels with emoji and remarks": (text) => text.replace(FIELD, "- 🎯 **$1 (short):** $2"),
    "labels with dashes": (text) => text.replace(FIELD, "- **$1** — $2"),
    "fields with no bullets": (text) => text.replace(FIELD, "**$1:** $2"),
    "fields with other bullets": (text) => text.replace(FIELD, "*   **$1:** $2"),
    "fields with typed bullets": (text) => text.replace(FIELD, "• $1: $2"),
    "numbered fields": (text) => text.replace(FIELD, "1. **$1:** $2"),
    "fields indented by a tab": (text) => text.replace(FIELD, "\t$&"),
    "fields as subheadings": (text) => text.replace(FIELD, "#### $1\n$2"),
    "fields in a table": (text) => text.replace(/^###.*/m, "$&\n| | |\n|-|-|").replace(FIELD, "| **$1** | $2 |"),
    "values on the next line": (text) => text.replace(FIELD, "- **$1:**\n  $2"),
    "values as sublists": (text) => text.replace(FIELD, "- **$1:**\n  - $2\n  - **Also:** more"),
    "values as paragraphs below": (text) => text.replace(FIELD, "**$1:**\n\n$2\n"),
    "values as unindented code": (text) => text.replace(FIELD, "- **$1:**\n```sh\n$2\n```"),
    "numbered emoji headings": (text) => text.replace(/^## (.*)/gm, "## 2. 🚀 $1 (now)"),
    "bold headings with colons": (text) => text.replace(/^## (.*)/gm, "## **$1:**"),
    "underlined headings": (text) => text.replace(/^## (.*)/gm, "$1\n---"),
    "headings one level down": (text) => text.replace(/^#/gm, "##"),
    "headings one level up": (text) => text.replace(/^##/gm, "#"),
    "rules between sections": (text) => text.replaceAll("\n\n## ", "\n---\n## "),
    "a bold header": (text) => text.replace(/^(Date|Session|LOG): (.*)/gm, "- **$1:** `$2`"),
    "another title": (text) => text.replace(PRD_TITLE, "Coupons"),
    "a step called Step 1": (text) => text.replace("### 1.", "### Step 1:"),
    "a step with no number": (text) => text.replace("### 1.", "###"),
    "a step in bold": (text) => text.replace(/### (.*)/, "**$1**"),
    "a step as a list item": (text) => text.replace("### ", "").replace(FIELD, "   $&"),
    "a step under a group heading": (text) => text.replace("### ", "### This week\n#### "),
    "notes after the steps": (text) => `${text}\n### Notes\nAsk Ana first.`,
    "trailing spaces": (text) => text.replaceAll("\n", "  \n"),
    "curly quotes": (text) => text.replace(/"(.*)"/, "“$1”"),
    "a wrapped quote": (text) => text.replace("prices in", "prices\nin"),
  };

  test.each(Object.keys(spellings))("with %s", (name) => {
    for (const text of [english, portuguese].map(spellings[name])) {
      const handoff = parseHandoff(text);
      expect(handoff).toMatchObject({
        format: "prd",
        header: { session: "s1" },
        steps: [{ title: "Reject expired coupons" }],
      });
      expect(runGate(handoff, { items }).findings).toEqual([]);
    }
  });
});

describe("steps", () => {
  test("nothing in Carried Over, a fence or a quote is a step", () => {
    const more = `\`\`\`\n### 2. Fenced\n\`\`\`\n> ### 3. Quoted\n\n## Carried Over\n### Next Steps\n${step(4, "Old")}`;
    expect(titles(prd({ more }))).toEqual(["Reject expired coupons"]);
  });

  test.each([
    "Ship (trivial)",
    "Ship *(Trivial)*",
    "Ship（trivial）",
    "Ship (trivial) [d1]",
    "Ship (trivial) — after review",
  ])("%s is trivial", (title) => {
    expect(parseHandoff(prd({ steps: `### 1. ${title}` })).steps).toMatchObject([{ title: "Ship", trivial: true }]);
  });

  test.each(["### 1. [x] Ship", "### ✅ 1. Ship", "### 1. ~~Ship~~", "- [x] Ship"])("%s is done", (steps) => {
    expect(parseHandoff(prd({ steps })).steps).toMatchObject([{ title: "Ship", done: true }]);
  });

  test("a list cannot dodge the fields, but may say that nothing is left", () => {
    expect(codes(prd({ steps: "1. Ship it" }))).toEqual(["step-field-missing"]);
    expect(codes(prd({ steps: "- Nothing to test before we ship, so ship (trivial)\n- None." }))).toEqual([]);
  });

  test("a step written at the level of the sections is still a step", () => {
    expect(titles(prd({ steps: "## 1. Ship\n## Appendix\n- a note" }))).toEqual(["Ship"]);
  });
});

test("paths are found in prose, code and links, without line numbers", () => {
  const decisions =
    "See src/a.ts:12, `app/(shop)/[id]/page.tsx`, `docs/my notes.md`, [x](lib/b.js#L3), `node bin/c.js` and/or https://x.io/d.js.";
  const paths = parseHandoff(decisions).paths.map(({ path }) => path);
  expect(paths).toEqual(["src/a.ts", "app/(shop)/[id]/page.tsx", "docs/my notes.md", "lib/b.js", "bin/c.js"]);
});

test("a brief's goal is its step, which a result finishes", () => {
  const text =
    "# Handoff Brief — Fix CI\nSession: s1\nParent: .claude/HANDOFF.md\nPicked: d2, x1\n\n## Goal\nFix CI\n\n## Result\n";
  const brief = parseHandoff(text);
  expect(brief).toMatchObject({
    format: "brief",
    header: { picked: ["d2", "x1"] },
    steps: [{ title: "Fix CI", done: false }],
  });
  expect(briefSection(brief, "result").title).toBe("Result");
  expect(parseHandoff(`${text}It is green.`).steps[0].done).toBe(true);
});

test.each([
  "# Session Handoff\nSession: 12\n## Summary\n{{x}}\n## Next Steps\n### 1. Ship [d9]",
  "# Notes\nSession: 12\nLog: docs/DEVLOG-3.md\n## Carried over\n## Next Steps\n1. Ship",
  "# Handoff Brief\n## Goal\n{{x}} in ~/notes.md",
  "# PRD handoff for checkout\n## Context\n## Decisions\n## Next Steps\n1. Ship",
])("a free-form file that resembles a PRD is not held to its rules (%#)", (text) => {
  expect(parseHandoff(text).format).toBe("freeform");
  expect(codes(text, { items: directions(2) })).toEqual([]);
});

test("any text is parsed and gated with every span inside it, or refused as too deep", () => {
  const texts = fc.tuple(
    fc.constantFrom("", prd(), prd({ steps: "" }), "Session: s\nPicked: d1\n"),
    hostileText,
    hostileText,
  );
  fc.assert(
    fc.property(texts, (pieces) => {
      const text = pieces.join("");
      let handoff;
      try {
        handoff = parseHandoff(text);
      } catch (error) {
        return error instanceof HandoffError && error.failure.code === "too-deep";
      }
      const { findings } = runGate(handoff, { items: directions(3) });
      JSON.stringify([handoff, findings], (_, value) => {
        if (value?.start !== undefined && !(value.start >= 0 && value.start <= value.end && value.end <= text.length)) {
          throw new Error(`A span outside the text: ${value.start} to ${value.end}`);
        }
        return value;
      });
      return findings.every((finding) => /^.+$/.test(describeFinding(finding)));
    }),
    { numRuns: 1500 },
  );
});

// A scan that is worse than linear would need minutes for these, and so run into the test's time limit.
test.each(["[", "[d1,", "[d1-d99] ", "` `` ", "<!--", "{{", ' "a', "*", " ", "a/", "|", "(", "<a b="])(
  "a run of 180,000 characters of “%s” is gated",
  (unit) => {
    const filler = unit.repeat(90_000 / unit.length);
    const text = prd({ decisions: `Cents [d1]\n\nx ${filler}`, steps: step(1, `x ${filler}`) });
    expect(runGate(parseHandoff(text), { items: directions(1) }).coverage.referenced).toEqual(["d1"]);
  },
);
