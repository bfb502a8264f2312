import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runGate } from "../../src/features/gate/gate";
import { findDate } from "../../src/handoff/freeform/dates";
import { rolesOf } from "../../src/handoff/freeform/roles";
import { roleText } from "../../src/handoff/handoff";
import { parseHandoff } from "../../src/handoff/parse";
import { decodeText } from "../../src/platform/encoding";
import { FIXTURES } from "../support/scratch";

const openSteps = (text, options?) =>
  parseHandoff(text, options)
    .steps.filter((step) => !step.done)
    .map((step) => step.title);
const sample = (name) => readFileSync(join(FIXTURES, "handoffs", name), "utf8");

describe("the sample handoffs", () => {
  const samples = Object.entries(JSON.parse(sample("expected.json")));
  const savedAs = {
    "as it is": (text) => Buffer.from(text),
    "with CRLF and a byte order mark": (text) =>
      Buffer.from(`\ufeff${text.replace(/^\ufeff/, "").replace(/\r?\n/g, "\r\n")}`),
    "as UTF-16": (text) => Buffer.from(`\ufeff${text.replace(/^\ufeff/, "")}`, "utf16le"),
    "with decomposed accents": (text) => Buffer.from(text.normalize("NFD")),
    "with front matter": (text) => Buffer.from(`---\ntitle: Notes\n---\n${text.replace(/^\ufeff/, "")}`),
  };

  describe.each(Object.entries(savedAs))("saved %s", (_, encode) => {
    it.each(samples)("%s has its format, open steps and errors", (name, expected) => {
      const { text } = decodeText(encode(sample(name)));
      const handoff = parseHandoff(text);
      expect(handoff.format).toBe(expected.format);
      const errors = runGate(handoff, {}).findings.filter(({ severity }) => severity === "error");
      expect([...new Set(errors.map(({ code }) => code))]).toEqual(expected.errors);
      if (!expected.open_steps) return;
      const titles = openSteps(text)
        .map((title) => title.normalize("NFC"))
        .filter((title) => !expected.may_add?.some((part) => title.includes(part)));
      expect(titles).toEqual(expected.open_steps.map((part) => expect.stringContaining(part)));
    });
  });
});

describe("a free-form heading", () => {
  it.each([
    "What’s Next",
    "3. 🚀 Remaining (in order)",
    "Pending Work",
    "Do these first",
    "Not Completed",
    "Open threads",
    "TODO / Follow-ups",
    "For the next session",
    "Proximo passo recomendado",
    "O que falta",
    "Pendências",
    "Tareas pendientes",
    "Siguientes pasos",
    "Ce qui reste a faire",
    "Prochaines étapes",
    "Nächste Schritte",
    "Offene Punkte",
    "后续可做的方向",
    "三、待办事项",
    "次にやるべきこと（優先順）",
    "今後の課題",
    "残タスク",
    "다음 작업",
    "해야할 일",
    "Следующие шаги",
    "Primeira tarefa de amanhã",
    "Erste Aufgabe",
    "After that",
    "Ensuite",
    "Reliquats",
    "待联调",
    "Offene Kundenwünsche",
    "Auftrag an den Nachfolger",
    "What needs to happen before launch",
    "Was beim Import offen ist",
    "明日接续工作",
    "What could not be done offline",
    "Réglages qui n’ont pas pu être faits",
  ])("%s names next steps", (heading) => {
    expect(rolesOf(heading)).toContain("next-steps");
    expect(rolesOf(heading)).not.toContain("done");
  });

  it.each([
    "Notes for Next Agent",
    "Review etiquette for the next maintainer",
    "House rules for the next shift",
    "Next Session Prompt",
    "Next.js setup",
    "Completed TODOs",
    "再開用プロンプト例",
    "Test suite",
    "TODO管理のしかた",
    "待确认的问题",
    "Offene Fragen",
    "Context",
  ])("%s does not name next steps", (heading) => expect(rolesOf(heading)).not.toContain("next-steps"));

  it("may have two roles", () => {
    expect(rolesOf("Known issues and next steps")).toEqual(["next-steps", "findings"]);
  });

  it("takes the role that the project gives it", () => {
    const text = "## Wishlist\n- Dark mode\n";
    expect(openSteps(text)).toEqual([]);
    expect(openSteps(text, { headingAliases: { "next-steps": ["wishlist"] } })).toEqual(["Dark mode"]);
  });
});

describe("free-form steps", () => {
  it.each([
    [
      "numbered subheadings",
      "## Next\n### 1. Fix the status bar\n- in a.ts\n### 2. Add paging ✅\n### Step 3: Ship it\n",
      ["Fix the status bar", "Step 3: Ship it"],
    ],
    [
      "subheadings that sort work",
      "## TODO\n### High priority\n- Fix login\n### Backend\n- Add an index\n### Rewrite the importer\n- it is slow\n",
      ["Fix login", "Add an index", "Rewrite the importer"],
    ],
    [
      "a numbered list with loose details",
      "## Next steps\n1. Migrate\n- uses psql\n2. Deploy\n\nFiles:\n- a.ts\n",
      ["Migrate", "Deploy"],
    ],
    [
      "finished items",
      "## Next\n- ~~One~~\n- Two (done)\n- ✅ Three\n- Four — DONE\n- Complete the form\n- [ ] Mark it done\n",
      ["Complete the form", "Mark it done"],
    ],
    [
      "a subsection of the state",
      "# T\n## Status\n### Done\n- Login\n### Still to do\n- Logout\n## Other\n- x\n",
      ["Logout"],
    ],
    ["a bold label", "**Done**:\n- Login\n\n**Next steps**：\n- Logout\n\n**Risks:**\n- Time\n", ["Logout"]],
    [
      "a label on its line",
      "Worked on login.\n\n- Status: green\n- Next action: add the logout button\n",
      ["add the logout button"],
    ],
    [
      "a label that ends a paragraph",
      "The importer reads both formats. Left to do:\n\n- Report bad rows\n- ~~Skip blanks~~\n",
      ["Report bad rows"],
    ],
    ["nowhere in a sentence that only starts in bold", "**Pending orders** are kept for a week.\n", []],
    [
      "sections between tags",
      "<work_completed>\n- Login\n</work_completed>\n<work_remaining>\n1. Add logout\n2. Ship it\n</work_remaining>\n<context>\n- Node 22\n</context>\n",
      ["Add logout", "Ship it"],
    ],
    [
      "headings between tags, and not those after them",
      "# T\r\n<next_steps>\r\n## High priority\r\n- Add logout\r\n</next_steps>\r\n## How the cache works\r\n- By key\r\n",
      ["Add logout"],
    ],
    ["nowhere in tags inside code", "```\n<next_steps>\n- Add logout\n</next_steps>\n```\n", []],
    ["prose", "## Next step\nRun the migration on staging.\n\nIt takes an hour.\n", ["Run the migration on staging."]],
    ["Japanese bullets", "## 残作業\n・監査ログ\n・通知\n", ["監査ログ", "通知"]],
    [
      "a table with ids",
      "## Remaining\n| ID | Priority | What | State |\n|---|---|---|---|\n| T-1 | High | Add paging | open |\n| T-2 | Low | Export | done |\n",
      ["Add paging"],
    ],
    ["a roadmap, with no surer heading", "## Overview\nA shop.\n## Roadmap\n- Coupons\n", ["Coupons"]],
    ["checkboxes anywhere, with no heading for them", "## Importer\n- [x] Read\n- [ ] Write\n", ["Write"]],
    ["the highest session of a log", "## Session 10\n### Next\n- New\n## Session 9\n### Next\n- Old\n", ["New"]],
    [
      "the newest of several handoffs in one file",
      "# Handoff Dec 3, 2026\n## Next\n- New\n# Handoff Nov 30, 2026\n## Next\n- Old\n",
      ["New"],
    ],
    ["nowhere when the section says none", "## Next steps\nNone.\n## Ideas\n- Coupons\n", []],
    [
      "a blocker's next action, then the list",
      "## Blocker\n**Next action:** read the deploy log\n## Remaining\n- Paging\n",
      ["read the deploy log", "Paging"],
    ],
    ["a numbered subheading, not its checks", "## Next\n### 1. Test the build\n- [ ] It starts\n", ["Test the build"]],
    ["Dutch", "## Open punten\n1. Tickets regelen\n", ["Tickets regelen"]],
    ["not among finished work", "## Completed\n### 1. Todo list page with pending filter\n- built\n", []],
  ])("are read from %s", (_, text, expected) => {
    expect(openSteps(text)).toEqual(expected);
  });
});

describe("a free-form handoff", () => {
  it("gives its title, date, branch, summary and unknown sections", () => {
    const handoff = parseHandoff(
      "# Search\n\n**Updated**: 2026-12-01 14:05 UTC\n**Branch**: `feat/search`\n\n## TL;DR\nIt builds.\n\n## Zoo\nx\n",
    );
    expect(handoff).toMatchObject({
      title: "Search",
      summary: "It builds.",
      header: { date: "2026-12-01 14:05 +00:00", branch: "feat/search" },
    });
    expect(handoff.sections.map(({ title }) => title)).toEqual(["TL;DR", "Zoo"]);
  });

  it("keeps the dead ends of older entries", () => {
    const handoff = parseHandoff(
      "## 2026-01-01\n### What we tried\n- Redis\n## 2026-01-02\n### What we tried\n- Cron\n",
    );
    expect(roleText(handoff, "ruled-out")).toBe("- Redis\n\n- Cron");
  });

  it.each([
    ["2026年3月5日", "2026-03-05"],
    ["5.3.2026", "2026-03-05"],
    ["03/25/2026", "2026-03-25"],
    ["March 5th, 2026", "2026-03-05"],
    ["5 de março de 2026", "2026-03-05"],
    ["v1.2.3", undefined],
  ])("reads the date %s", (written, date) => expect(findDate(written)).toBe(date));

  it("has ordered sections and steps inside its text, whatever that is", () => {
    const line = fc.constantFrom(
      "# A",
      "## Next",
      "### 1. B",
      "## 2026-01-02",
      "**Next:**",
      "Done:",
      "- [ ] c",
      "  - d",
      "1. e",
      "```",
      "| a | b |",
      "|---|---|",
      "",
      "> q",
      "Next: f",
      "### Done",
    );
    fc.assert(
      fc.property(fc.array(line, { maxLength: 30, size: "max" }), (lines) => {
        const text = lines.join("\n");
        const { sections, steps } = parseHandoff(text);
        const offsets = [
          0,
          ...sections.flatMap(({ heading, body }) => [heading.start, heading.end, body.start, body.end]),
          text.length,
        ];
        expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
        for (const { span } of steps)
          expect([0, span.start, span.end, text.length]).toEqual(
            [0, span.start, span.end, text.length].sort((a, b) => a - b),
          );
        expect(openSteps(lines.join("\r\n"))).toEqual(openSteps(text));
      }),
    );
  });
});

describe("a subheading among the next steps that sounds like a section", () => {
  it.each([
    ["### P0: Fix login\n### P1: Known issues\n### P2: Perf\n", ["P0: Fix login", "P1: Known issues", "P2: Perf"]],
    [
      "### Fix login\nSoon.\n### Blockers\n- No keys\n### Speed up search\nIt is slow.\n",
      ["Fix login", "Speed up search"],
    ],
  ])("hides no step after it in %j", (body, titles) => {
    expect(parseHandoff(`# Notes\n## Next steps\n${body}`).steps.map(({ title }) => title)).toEqual(titles);
  });
});
