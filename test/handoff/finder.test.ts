import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createHandoffFinder } from "../../src/handoff/finder";
import { portableRelative } from "../../src/platform/paths";
import { isArchivePath, isHandoffPath } from "../../src/project/handoff-names";
import { createScratch, writeTree } from "../support/scratch";

const HANDOFFS = [
  ".claude/HANDOFF.md",
  ".claude/HANDOFF-templates-ui.md",
  ".claude/handoffs/2026-01-02-fix-login.md",
  "CLAUDE_CODE_HANDOFF.md",
  "auth-handoff.md",
  "docs/Handover.MD",
  "docs/引き継ぎ.md".normalize("NFD"),
  "skills/.claude/HANDOFF.md",
  "thoughts/handoffs/ENG-12/notes.md",
];
const OTHERS = [
  ".claude/agents/handoff.md",
  ".claude/ata/history/HANDOFF-2026.md",
  ".claude/briefings/HANDOFF.md",
  ".claude/commands/handoff.md",
  ".claude/handoffs/README.md",
  ".claude/skills/handoff/reference.md",
  ".github/handoff.prompt.md",
  "HANDOFF_TEMPLATE.md",
  "README.md",
  "handoff.ts",
  "node_modules/x/HANDOFF.md",
  "packages/handoff-ui/notes.md",
  "templates/HANDOFF.md",
];

async function find(root, folders = [root]) {
  return (await createHandoffFinder().find(folders)).map(({ path }) => portableRelative(root, path));
}

describe("handoff names", () => {
  it("accepts the names that people use and refuses instructions, templates, LOGs and dependencies", () => {
    expect([...HANDOFFS, ...OTHERS].filter(isHandoffPath)).toEqual(HANDOFFS);
  });

  it("does not judge an absolute path by the folders above the project", () => {
    expect(isHandoffPath("/srv/templates/shop/HANDOFF.md")).toBe(true);
    expect(isHandoffPath("C:\\handoffs\\shop\\docs\\usage.md")).toBe(false);
    expect(isHandoffPath("C:\\shop\\.claude\\ata\\history\\HANDOFF-1.md")).toBe(false);
  });

  it("knows archives and backups from modules and topics with such names", () => {
    const archives = ["docs/archive/HANDOFF.md", "HANDOFF.old.md", "HANDOFF copy 2.md", ".claude/HANDOFF.backup.md"];
    const live = [".claude/HANDOFF-backup.md", "handoff-order-history-page.md", "HANDOFF.md"];
    expect([...archives, ...live].filter(isArchivePath)).toEqual(archives);
  });
});

describe("the handoff finder", () => {
  it("finds hidden and git-ignored handoffs, once each when folders overlap", async () => {
    const scratch = createScratch();
    scratch.commit({ ".gitignore": "*\n", ...Object.fromEntries([...HANDOFFS, ...OTHERS].map((name) => [name, "x"])) });
    const folders = [scratch.project, join(scratch.project, "docs"), join(scratch.project, "absent")];
    expect(await find(scratch.project, folders)).toEqual(HANDOFFS.toSorted());
  });

  it("judges the files of a nested repository from its own root", async () => {
    const scratch = createScratch();
    scratch.write({ "handoff/.git/HEAD": "", "handoff/docs/usage.md": "", "skills/.git": "", "skills/HANDOFF.md": "" });
    expect(await find(scratch.project)).toEqual(["skills/HANDOFF.md"]);
  });

  it.skipIf(process.platform === "win32")("follows no link out of the folder or round in a circle", async () => {
    const { folder, project, write } = createScratch();
    writeTree(folder, { "outside/HANDOFF.md": "private" });
    write({ "notes.md": "", "z-handoff.md": "" });
    symlinkSync(join(folder, "outside"), join(project, "linked"));
    symlinkSync(join(folder, "outside", "HANDOFF.md"), join(project, "HANDOFF.md"));
    symlinkSync(project, join(project, "loop"));
    symlinkSync("notes.md", join(project, "HANDOVER.md"));
    symlinkSync("z-handoff.md", join(project, "a-handoff.md"));
    expect(await find(project)).toEqual(["HANDOVER.md", "z-handoff.md"]);
  });

  it("stops when cancelled", async () => {
    const signal = AbortSignal.abort(new Error("stopped"));
    await expect(createHandoffFinder().find([createScratch().project], { signal })).rejects.toThrow("stopped");
  });
});
