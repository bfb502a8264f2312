import { utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { listHandoffs } from "../../../src/features/list/list";
import { describeStanding } from "../../../src/features/resume/wording";
import { createPorts } from "../../../src/hosts/machine/ports";
import { portableRelative } from "../../../src/platform/paths";
import { createScratch, writeTree } from "../../support/scratch";

const notes = (date, text = "Carry on with it", branch = "") =>
  `# Handoff\nDate: ${date}\n${branch && `Branch: ${branch}\n`}\n## Next steps\n- ${text}\n`;

async function list(scratch, folder = scratch.project) {
  const listed = await listHandoffs(createPorts({ variables: scratch.variables }), { folders: [folder] });
  return { listed, names: listed.map(({ path }) => portableRelative(scratch.project, path)) };
}

function monorepo() {
  const scratch = createScratch();
  scratch.commit({
    "apps/api/a.ts": "",
    "apps/web/w.ts": "",
    ".claude/HANDOFF-api.md": notes("2020-01-01"),
    ".claude/HANDOFF-web.md": notes("2020-03-01"),
    "docs/handoff.md": notes("2020-02-01", "Finish `tools/sync.sh`"),
  });
  return scratch;
}

describe("the list of handoffs", () => {
  it("has the newest first when nothing else tells them apart", async () => {
    const { listed, names } = await list(monorepo());
    expect(names).toEqual([".claude/HANDOFF-web.md", "docs/handoff.md", ".claude/HANDOFF-api.md"]);
    expect(listed[0]).toMatchObject({
      module: "web",
      format: "freeform",
      reasons: [{ code: "newest" }],
      steps: [{ title: "Carry on with it" }],
    });
  });

  it("has nothing from the state folder, when a folder above that is searched", async () => {
    const scratch = createScratch();
    scratch.variables.HANDOFF_HOME = join(scratch.home, "handoff");
    writeTree(scratch.home, { "handoff/logs/1/LOG-1.md": "# LOG\n", "notes/HANDOFF.md": notes("2020-01-01") });
    expect((await list(scratch, scratch.home)).listed).toMatchObject([
      { path: join(scratch.home, "notes/HANDOFF.md") },
    ]);
  });

  it("has an empty file last, however new", async () => {
    const scratch = monorepo();
    scratch.write({ "HANDOFF.md": "\n" });
    const { listed, names } = await list(scratch);
    expect(names.at(-1)).toBe("HANDOFF.md");
    expect(listed[0].reasons).toEqual([{ code: "newest" }]);
  });

  it("puts first the handoffs whose module or cited files are being changed, and says why", async () => {
    const scratch = monorepo();
    scratch.write({ "apps/api/a.ts": "x", "apps/api/b.ts": "x", "tools/sync.sh": "x" });
    const { listed, names } = await list(scratch);
    expect(names).toEqual([".claude/HANDOFF-api.md", "docs/handoff.md", ".claude/HANDOFF-web.md"]);
    expect(describeStanding(listed[0], new Date("2020-01-12T12:00"))).toBe(
      "you are changing a.ts, b.ts · saved 10 days ago",
    );
  });

  it("searches the whole project from a module's folder, and puts that module first", async () => {
    const scratch = monorepo();
    const { listed } = await list(scratch, join(scratch.project, "apps", "api"));
    expect(listed.map(({ module }) => module)).toEqual(["api", "web", null]);
  });

  it("prefers this branch to a newer handoff from another", async () => {
    const scratch = createScratch();
    scratch.commit({
      "a-handoff.md": notes("2020-05-01", "A", "feature"),
      "b-handoff.md": notes("2020-01-01", "B", "main"),
    });
    const { listed, names } = await list(scratch);
    expect(names).toEqual(["b-handoff.md", "a-handoff.md"]);
    expect(listed.map(({ reasons }) => reasons[0].code)).toEqual(["same-branch", "other-branch"]);
  });

  it("keeps briefs with their parent, then archives, then what cannot be read", async () => {
    const scratch = monorepo();
    scratch.write({
      ".claude/handoffs/2021-01-01-x.md":
        "# Handoff Brief — X\nParent: .claude/HANDOFF-web.md\n\n## Goal\nX\n\n## Result\nDone.\n",
      ".claude/handoff.json": "{ broken",
      "docs/archive/handoff.md": notes("2021-01-01"),
      "HANDOFF.md": Buffer.from([0, 0, 0, 0, 1]),
    });
    const { listed, names } = await list(scratch);
    expect(names).toEqual([
      ".claude/HANDOFF-web.md",
      ".claude/handoffs/2021-01-01-x.md",
      "docs/handoff.md",
      ".claude/HANDOFF-api.md",
      "docs/archive/handoff.md",
      "HANDOFF.md",
    ]);
    expect(listed[1]).toMatchObject({ parent: listed[0].path, result: "Done." });
    expect(listed.at(-1).problem.code).toBe("not-text");
  });

  it("finds the one being worked on among many nested repositories, however old its handoff", async () => {
    const scratch = createScratch();
    for (let index = 0; index < 9; index++) {
      const root = join(scratch.project, `r${index}`);
      scratch.commit(
        { "a.ts": "", ".claude/HANDOFF.md": notes(`2020-01-0${index + 1}`, "Finish `a.ts`") },
        "Start",
        root,
      );
    }
    writeTree(scratch.project, { "r0/a.ts": "changed" });
    utimesSync(join(scratch.project, "r0/a.ts"), new Date("2090-01-01"), new Date("2090-01-01"));
    const { listed } = await list(scratch);
    expect(listed).toHaveLength(9);
    expect(listed[0].projectRoot).toBe(join(scratch.project, "r0"));
  });
});
