import fc from "fast-check";
import { readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadHandoff } from "../../../src/features/gate/load-handoff";
import { composeBriefing } from "../../../src/features/resume/briefing";
import { findPassage } from "../../../src/features/resume/passage";
import { resume } from "../../../src/features/resume/resume";
import { describeResume } from "../../../src/features/resume/wording";
import { writeBriefing } from "../../../src/features/resume/write-briefing";
import { createPorts } from "../../../src/hosts/machine/ports";
import { parseMarkdown } from "../../../src/markdown/document";
import { saveWithBody, step } from "../../support/handoffs";
import { createScratch, FIXTURES, writeTree } from "../../support/scratch";

const KEY = `ghp_${"aB3dE6gH9".repeat(4)}`;
const PLAN =
  "# Plan\n\n## Phase 1: Carts\nKeep carts in Redis.\n\n## Phase 2: Coupons\nOne coupon per order.\n\n## Phase 3: Mail\nSend receipts.\n";

const portsOf = (scratch) => createPorts({ variables: scratch.variables });
const resumeIn = (scratch, input = {}) => resume(portsOf(scratch), { cwd: scratch.project, ...input });
const fixture = (name) => readFileSync(join(FIXTURES, "handoffs", name), "utf8");

function withFiles(files) {
  const scratch = createScratch();
  scratch.write(files);
  return scratch;
}

async function gatedItems(scratch, path) {
  return (await loadHandoff(portsOf(scratch), { path })).log.items.filter(({ gate }) => gate);
}

describe("the sample handoffs", () => {
  const samples = Object.entries(JSON.parse(fixture("expected.json")));
  it.each(samples)(
    "%s resumes with its format and open steps",
    async (name, { format, open_steps: open, may_add: optional = [] }) => {
      const report = await resumeIn(withFiles({ [name]: fixture(name) }));
      expect(report.format).toBe(format);
      if (!open) return;
      const titles = report.steps
        .map(({ title }) => title)
        .filter((title) => !optional.some((part) => title.includes(part)));
      expect(titles).toEqual(open.map((part) => expect.stringContaining(part)));
    },
  );
});

describe("the briefing", () => {
  it("gives each item of an untouched draft word for word, and the agent's orders", async () => {
    const scratch = createScratch();
    scratch.commit({});
    const items = await gatedItems(scratch, await saveWithBody(scratch));
    const { briefing, gate } = await resumeIn(scratch);
    expect(gate.unreferenced.map(({ id }) => id)).toEqual(items.map(({ id }) => id));
    for (const { role, text } of items.flatMap(({ parts }) => parts))
      expect(briefing).toContain(role === "rejected" ? text.split(/\n|\//, 1)[0] : text);
    for (const order of [
      "Report to the user",
      "wait for the user",
      "against the code",
      "as written",
      "which wins",
      "Never redo",
    ]) {
      expect(briefing).toContain(order);
    }
  });

  it("shows a waived item with its reason, and says when coverage is unknown", async () => {
    const scratch = createScratch();
    const [first] = await gatedItems(
      scratch,
      await saveWithBody(scratch, "## Waived\n- [d1] Overtaken by the second request.\n"),
    );
    const report = await resumeIn(scratch);
    expect(report.gate.waived).toEqual([
      { id: "d1", text: first.parts[0].text, reason: "Overtaken by the second request." },
    ]);
    expect(report.briefing).toContain("[d1] was left out on purpose. Reason: Overtaken");
    expect(report.briefing).not.toContain("Coverage is unknown");
    rmSync(join(scratch.project, ".claude", "ata"), { recursive: true });
    expect((await resumeIn(scratch)).briefing).toContain("Coverage is unknown");
  });

  it("hands over the whole of a file in which no steps are found", async () => {
    const text = "# Thoughts\n\nThe cache is odd.\n\n```sh\nnpm run odd\n```";
    const report = await resumeIn(withFiles({ "HANDOFF.md": text }));
    expect(report.steps).toEqual([]);
    expect(report.briefing).toContain("No next steps were found");
    expect(report.briefing).toContain(text);
    expect(describeResume(report, new Date())).toContain("No next steps were found");
  });

  it("holds any typed priority and any handoff without gaining a heading from them", async () => {
    const report = await resumeIn(withFiles({ "HANDOFF.md": "## Next steps\n- Ship it\n" }), {
      priority: "Fix the login first",
    });
    expect(report.briefing).toMatch(/priority now\n[^#]*Fix the login first/);
    const headings = (text) => parseMarkdown(text).blocks.filter(({ kind }) => kind === "heading").length;
    const markup = fc
      .array(fc.constantFrom("```", "````", "~~~", "\n", "\r", "## Waived", "x", " "))
      .map((parts) => `x${parts.join("")}`);
    fc.assert(
      fc.property(markup, markup, (priority, text) => {
        expect(headings(composeBriefing({ ...report, text }, priority))).toBe(headings(report.briefing));
      }),
    );
  });

  it("reports a checkpoint in three to five lines, and carries its todolist", async () => {
    const report = await resumeIn(
      withFiles({ "HANDOFF.md": fixture("bridge.HANDOFF.md"), "todolist.md": "- [ ] 加索引\n" }),
    );
    expect(describeResume(report, new Date()).split("\n")).toEqual([
      "Issue: #412 发票重试导致重复扣款",
      "In progress: 幂等键，步骤 3/5",
      "Next: 给 invoices 表加唯一索引",
      "Ruled out: 进程内缓存（多实例下失效）",
    ]);
    expect(report.briefing).toContain("three to five lines");
    expect(report.briefing).toContain("- [ ] 加索引");
  });

  it("tells a side session how to hand back, and the main one what came back", async () => {
    const brief = (goal, result) =>
      `# Handoff Brief — ${goal}\nParent: .claude/HANDOFF.md\n\n## Goal\n${goal}\n\n## Result\n${result}\n`;
    const scratch = withFiles({
      ".claude/HANDOFF.md": "## Next steps\n- Ship it\n",
      ".claude/handoffs/2026-01-01-a.md": brief("Fix the flaky test", "It was the clock.\n\nSee the commit."),
      ".claude/handoffs/2026-01-02-b.md": brief("Update the docs", ""),
    });
    const side = await resumeIn(scratch, { path: ".claude/handoffs/2026-01-02-b.md" });
    expect(side.briefing).toContain('under "## Result" in .claude/handoffs/2026-01-02-b.md');
    const main = await resumeIn(scratch);
    expect(main.sideTasks.map(({ goal, result }) => [goal, result])).toEqual([
      ["Fix the flaky test", "It was the clock.\n\nSee the commit."],
      ["Update the docs", undefined],
    ]);
    expect(main.briefing).toContain("It was the clock.");
  });

  it("holds no secret and no terminal control, wherever they were", async () => {
    const scratch = createScratch();
    scratch.commit({ "docs/plan.md": `Use ${KEY}.`, "a.ts": "1\n" });
    const thin = `### 1. Rotate ${KEY}\u001b[2J\n- **Action:** See docs/plan.md\n- **Likely files:** a.ts\n- **Open decision:** Keep ${KEY}?\n`;
    await saveWithBody(
      scratch,
      `## Summary\n${KEY}\n\n## Next Steps\n${thin}\n## Waived\n- [d1] It held ${KEY} only.\n`,
    );
    scratch.commit({ "a.ts": `const key = "${KEY}";\n` }, `Add ${KEY}`);
    scratch.git(["checkout", "-qb", KEY]);
    scratch.write({ [`${KEY}.txt`]: "" });
    const report = await resumeIn(scratch, { priority: KEY });
    expect(report.steps[0].recovered).toHaveLength(2);
    expect(JSON.stringify(report)).not.toContain(KEY);
    expect(describeResume(report, new Date())).not.toContain("\u001b");
  });
});

describe("a thin step", () => {
  it("gets the LOG items that it cites, the passage that it points to and the diff of its files", async () => {
    const scratch = createScratch();
    scratch.commit({ "docs/plan.md": PLAN, "src/coupon.ts": "old\n" });
    scratch.write({ "src/coupon.ts": "half done\n" });
    const thin = "### 1. Phase 2\n- **Action:** See docs/plan.md [d1]\n- **Likely files:** coupon.ts\n";
    const path = await saveWithBody(scratch, `## Next Steps\n${thin}${step(2, "Whole [d2]", "src/coupon.ts")}`);
    const [first] = await gatedItems(scratch, path);
    const { steps, briefing } = await resumeIn(scratch);
    expect(steps[0].recovered).toEqual([
      { kind: "log-item", source: "d1", text: first.parts[0].text },
      { kind: "passage", source: "docs/plan.md", text: "## Phase 2: Coupons\nOne coupon per order." },
      { kind: "diff", source: "src/coupon.ts", text: "@@ -1,1 +1,1 @@\n-old\n+half done" },
    ]);
    expect(steps[1].recovered).toEqual([]);
    expect(briefing).toContain("One coupon per order.");
  });

  it("finds a passage by anchor, by line and by its words", () => {
    expect(findPassage(PLAN, "Do it", "#phase-3-mail")).toBe("## Phase 3: Mail\nSend receipts.");
    expect(findPassage(PLAN, "Do it", ":10")).toBe("Send receipts.\n");
    expect(findPassage(PLAN, "Move to Redis")).toBe("## Phase 1: Carts\nKeep carts in Redis.");
    expect(findPassage(PLAN, "Something else")).toBe(PLAN.trim());
  });

  it("gets a bounded amount, however much it points to", async () => {
    const documents = Array.from({ length: 40 }, (_, index) => [
      `docs/p${index}.md`,
      `${index} ${"word ".repeat(5000)}`,
    ]);
    const notes = `## Next steps\n${documents.map(([name]) => `- See ${name}\n`).join("")}`;
    const { steps, briefing } = await resumeIn(withFiles({ ...Object.fromEntries(documents), "HANDOFF.md": notes }));
    expect(steps[0].recovered[0].text.length).toBeLessThanOrEqual(3000);
    expect(briefing.length).toBeLessThan(35_000);
  });

  it.skipIf(process.platform === "win32")(
    "gets nothing from outside the project, from git's folder or from a key file",
    async () => {
      const scratch = createScratch();
      writeTree(scratch.folder, { "private.md": "PRIVATE" });
      scratch.commit({});
      scratch.write({ ".env": "PRIVATE", ".git/notes.md": "PRIVATE" });
      symlinkSync(join(scratch.folder, "private.md"), join(scratch.project, "out.md"));
      symlinkSync(".env", join(scratch.project, "env.md"));
      const paths = ["../private.md", join(scratch.folder, "private.md"), "out.md", "env.md", ".env", ".git/notes.md"];
      await saveWithBody(
        scratch,
        `## Next Steps\n${paths.map((path, index) => `### ${index + 1}. Read\n- **Action:** See \`${path}\`\n`).join("")}`,
      );
      const report = await resumeIn(scratch);
      expect(report.steps).toHaveLength(paths.length);
      expect(JSON.stringify(report)).not.toContain("PRIVATE");
      for (const path of ["out.md", "env.md"]) {
        await expect(resumeIn(scratch, { path })).rejects.toMatchObject({ failure: { code: "outside-project" } });
      }
    },
  );
});

describe("resuming", () => {
  it("writes nothing into the project, and a written briefing is invisible to git and to the list", async () => {
    const scratch = createScratch();
    scratch.commit({ "HANDOFF.md": "## Next steps\n- Ship it\n" });
    const state = () =>
      readdirSync(scratch.project, { recursive: true }).map((name) => [
        name,
        statSync(join(scratch.project, name)).mtimeMs,
      ]);
    const before = state();
    const report = await resumeIn(scratch);
    expect(state()).toEqual(before);

    expect(readFileSync(await writeBriefing(portsOf(scratch), report), "utf8")).toBe(report.briefing);
    expect(scratch.git(["status", "--porcelain"])).toBe("");
    expect((await resumeIn(scratch)).others).toEqual([]);
  });

  it.skipIf(process.platform === "win32")("never writes a briefing through a link", async () => {
    const scratch = withFiles({ ".claude/HANDOFF.md": "x", "src/.gitignore": "keep" });
    symlinkSync("../src", join(scratch.project, ".claude", "briefings"));
    await expect(writeBriefing(portsOf(scratch), await resumeIn(scratch))).rejects.toMatchObject({
      failure: { code: "outside-project" },
    });
    expect(scratch.read("src/.gitignore")).toBe("keep");
  });

  it("says so when there is no handoff, or the named one is absent", async () => {
    const scratch = createScratch();
    await expect(resumeIn(scratch)).rejects.toMatchObject({ failure: { code: "no-handoff" } });
    await expect(resumeIn(scratch, { path: "x.md" })).rejects.toMatchObject({ failure: { code: "not-found" } });
  });
});
