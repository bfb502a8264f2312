import { execFileSync } from "node:child_process";
import { cpSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { resume } from "../../../src/features/resume/resume";
import { createPorts } from "../../../src/hosts/machine/ports";
import { saveWithBody, step } from "../../support/handoffs";
import { createScratch, writeTree } from "../../support/scratch";

const FILES = { "src/a.ts": "a\n", "src/b.ts": "b\n", "src/c.ts": "c\n" };
const STEPS = `## Summary\nWork.\n\n## Next Steps\n${step(1, "A", "src/a.ts")}${step(2, "B", "src/b.ts")}${step(3, "C", "src/c.ts")}`;
const NOTES = "## Next steps\n1. Tidy `src/a.ts`\n2. Tidy `b.ts`\n3. Tidy `src/c.ts`\n";

const resumeIn = (scratch, cwd = scratch.project, settings = {}) =>
  resume(createPorts({ variables: scratch.variables, ...settings }), { cwd });
const statuses = ({ steps }) => steps.map(({ status }) => status);
const touch = (scratch, name, date) => utimesSync(join(scratch.project, name), new Date(date), new Date(date));

function commitOn(scratch, date, files) {
  scratch.write(files);
  scratch.git(["init", "-q"]);
  scratch.git(["add", "-A"]);
  const env = { ...scratch.variables, GIT_COMMITTER_DATE: date, GIT_AUTHOR_DATE: date };
  execFileSync("git", ["commit", "-qm", `Work of ${date}`], { cwd: scratch.project, env });
}

async function saved(body = STEPS, prepare = () => undefined) {
  const scratch = createScratch();
  commitOn(scratch, "2020-01-01T10:00:00Z", FILES);
  prepare(scratch);
  await saveWithBody(scratch, body);
  return scratch;
}

describe("a step's status", () => {
  it("is the first that applies of missing-files, changed, blocked, thin and ready", async () => {
    const undecided = { decision: "Which currency?" };
    const scratch = await saved(
      `## Next Steps\n${step(1, "Gone", "src/a.ts", undecided)}${step(2, "Edited", "src/b.ts", undecided)}${step(3, "Waiting", "src/c.ts", undecided)}` +
        `### 4. Bare\n- **Action:** Speed it up.\n${step(5, "New file", "src/new.ts")}### 6. Tell support (trivial)\n`,
    );
    rmSync(join(scratch.project, "src/a.ts"));
    scratch.write({ "src/b.ts": "edited\n" });
    const report = await resumeIn(scratch);
    expect(statuses(report)).toEqual(["missing-files", "changed", "blocked", "thin", "ready", "ready"]);
    expect(report.steps[0].evidence).toEqual([
      { kind: "file", path: "src/a.ts", change: "deleted" },
      { kind: "blocked", text: "Which currency?" },
    ]);
    expect(report.steps[3].evidence).toEqual([
      { kind: "fields-missing", fields: ["doneWhen", "problem", "likelyFiles", "openDecision"] },
    ]);
  });

  it.each([
    ["None.", "ready"],
    ["nenhuma.", "ready"],
    ["—", "ready"],
    ["无", "ready"],
    ["N/A", "ready"],
    ["No open decision", "ready"],
    ["Notify by mail or by SMS?", "blocked"],
    ["No cache, or a small one?", "blocked"],
    ["No decision yet on rounding; ask Ana", "blocked"],
    ["Nothing decided so far", "blocked"],
    ["No decision needed", "ready"],
    ["{{open decision}}", "thin"],
  ])("takes the open decision %j for %s", async (decision, status) => {
    const scratch = createScratch();
    scratch.write({
      "HANDOFF.md": `# Session Handoff — PRD\nSession: x\n\n## Next Steps\n${step(1, "A", "a.ts", { decision })}`,
    });
    expect(statuses(await resumeIn(scratch))).toEqual([status]);
  });

  it("stays ready when work that was uncommitted at the save is only committed, and changes when it is undone", async () => {
    const scratch = await saved(STEPS, (s) => s.write({ "src/a.ts": "half done\n", "src/b.ts": "half done\n" }));
    expect((await resumeIn(scratch)).drift).toMatchObject({
      basis: "snapshot",
      files: [],
      commitCount: 0,
      caveats: [],
    });
    scratch.git(["checkout", "src/b.ts"]);
    scratch.commit({}, "Keep the half");
    const report = await resumeIn(scratch);
    expect(statuses(report)).toEqual(["ready", "changed", "ready"]);
    expect(report.drift).toMatchObject({ commitCount: 1, commits: [{ subject: "Keep the half" }], fileCount: 1 });
  });

  it("follows a rename, a new file and a folder, and misses nothing that was gone before the save", async () => {
    const body = `## Next Steps\n${step(1, "A", "src/a.ts")}${step(2, "N", "lib/new.ts")}${step(3, "Folder", "src/")}${step(4, "C", "src/c.ts")}`;
    const scratch = await saved(body, (s) => rmSync(join(s.project, "src/c.ts")));
    scratch.git(["mv", "src/a.ts", "src/z.ts"]);
    scratch.commit({ "lib/new.ts": "new\n" });
    const report = await resumeIn(scratch);
    expect(statuses(report)).toEqual(["missing-files", "changed", "changed", "ready"]);
    expect(report.steps[0].evidence).toEqual([{ kind: "file", path: "src/a.ts", change: "renamed", to: "src/z.ts" }]);
  });
});

describe("drift", () => {
  it("names a change of branch and a detached HEAD", async () => {
    const scratch = await saved();
    scratch.git(["checkout", "-qb", "feature"]);
    expect((await resumeIn(scratch)).drift.branch).toEqual({ saved: "main", current: "feature", changed: true });
    scratch.git(["checkout", "-q", "--detach"]);
    const report = await resumeIn(scratch);
    expect(report.drift.branch).toEqual({ saved: "main", current: null, changed: true });
    expect(report.briefing).toContain("saved on main, and this is a detached HEAD");
  });

  it("compares with a commit that was rebased away, and by date once git has pruned it", async () => {
    const scratch = await saved(STEPS, (s) => commitOn(s, "2020-02-01T10:00:00Z", { "other.txt": "x" }));
    scratch.write({ "src/b.ts": "amended\n" });
    scratch.git(["commit", "-q", "--amend", "-am", "Amended"]);
    const rebased = await resumeIn(scratch);
    expect([statuses(rebased), rebased.drift.caveats]).toEqual([["ready", "changed", "ready"], ["diverged"]]);

    const env = { ...scratch.variables, GIT_COMMITTER_DATE: "2090-01-01T00:00:00Z" };
    execFileSync("git", ["commit", "-q", "--amend", "--no-edit"], { cwd: scratch.project, env });
    scratch.git(["reflog", "expire", "--expire=now", "--all"]);
    scratch.git(["gc", "-q", "--prune=now"]);
    const pruned = await resumeIn(scratch);
    expect([statuses(pruned), pruned.drift.caveats]).toEqual([["ready", "changed", "ready"], ["commit-missing"]]);
  });

  it("says that a shallow clone cannot show everything, and still compares the hashes that it has", async () => {
    const scratch = await saved(STEPS, (s) => s.write({ "src/a.ts": "half done\n" }));
    commitOn(scratch, "2090-01-01T00:00:00Z", { "src/a.ts": "done\n" });
    const clone = join(scratch.folder, "clone");
    scratch.git(["clone", "-q", "--depth=1", pathToFileURL(scratch.project).href, clone]);
    cpSync(join(scratch.project, ".claude"), join(clone, ".claude"), { recursive: true });
    touch({ project: clone }, ".claude/HANDOFF.md", "2090-01-02");
    const report = await resumeIn(scratch, clone);
    expect(report.drift.caveats).toEqual(["commit-missing", "history-cut"]);
    expect(statuses(report)).toEqual(["changed", "ready", "ready"]);
  });

  it("goes by file times when the whole history was rewritten", async () => {
    const scratch = await saved();
    rmSync(join(scratch.project, ".git"), { recursive: true });
    commitOn(scratch, "2090-01-01T00:00:00Z", { "src/c.ts": "squashed\n" });
    touch(scratch, "src/c.ts", Date.now() + 60_000);
    expect(statuses(await resumeIn(scratch))).toEqual(["ready", "ready", "changed"]);
  });

  it("checks a worktree's own files", async () => {
    const scratch = await saved();
    const tree = join(scratch.folder, "tree");
    scratch.git(["worktree", "add", "-qb", "side", tree]);
    cpSync(join(scratch.project, ".claude"), join(tree, ".claude"), { recursive: true });
    writeTree(tree, { "src/c.ts": "only here\n" });
    const report = await resumeIn(scratch, join(tree, "src"));
    expect(report).toMatchObject({ projectRoot: tree, drift: { branch: { current: "side" } } });
    expect(statuses(report)).toEqual(["ready", "ready", "changed"]);
  });

  it("reads absolute paths from the new root of a project that has moved", async () => {
    const scratch = createScratch();
    scratch.commit(FILES);
    await saveWithBody(scratch, `## Next Steps\n${step(1, "A", join(scratch.project, "src", "a.ts"))}`);
    const moved = join(scratch.folder, "moved");
    renameSync(scratch.project, moved);
    writeTree(moved, { "src/a.ts": "edited\n" });
    const report = await resumeIn(scratch, moved);
    expect(report).toMatchObject({ drift: { movedFrom: scratch.project }, gate: { coverage: { known: true } } });
    expect(statuses(report)).toEqual(["changed"]);
  });

  it("goes by file times with no repository, with no git and with no trust", async () => {
    const plain = createScratch();
    plain.write(FILES);
    await saveWithBody(plain, STEPS);
    const tracked = await saved();
    const cases = [
      [plain, {}],
      [tracked, { trusted: false }],
      [tracked, { variables: { ...tracked.variables, PATH: tracked.folder } }],
    ];
    for (const [scratch, settings] of cases) {
      touch(scratch, "src/b.ts", Date.now() + 60_000);
      const report = await resumeIn(scratch, scratch.project, settings);
      expect([statuses(report), report.drift.caveats]).toEqual([["ready", "changed", "ready"], ["no-git"]]);
    }
  });

  it("works before the first commit", async () => {
    const scratch = createScratch();
    scratch.git(["init", "-q"]);
    scratch.write(FILES);
    await saveWithBody(scratch, STEPS);
    rmSync(join(scratch.project, "src/a.ts"));
    scratch.write({ "src/b.ts": "edited\n" });
    expect(statuses(await resumeIn(scratch))).toEqual(["missing-files", "changed", "ready"]);
  });
});

describe("with no manifest", () => {
  function history(handoff) {
    const scratch = createScratch();
    commitOn(scratch, "2020-01-01T10:00:00Z", FILES);
    commitOn(scratch, "2020-02-01T10:00:00Z", { "src/a.ts": "february\n" });
    commitOn(scratch, "2020-03-01T10:00:00Z", { "src/b.ts": "march\n", ...(handoff && { "HANDOFF.md": handoff }) });
    commitOn(scratch, "2020-04-01T10:00:00Z", { "src/c.ts": "april\n" });
    return scratch;
  }

  it("uses the stated date", async () => {
    const report = await resumeIn(history(`# Handoff\nDate: 2020-02-10\n\n${NOTES}`));
    expect(report.drift).toMatchObject({ basis: "stated-date", commitCount: 2 });
    expect(statuses(report)).toEqual(["ready", "changed", "changed"]);
  });

  it("does not count the work that was committed with the handoff minutes after its date", async () => {
    const report = await resumeIn(history(`# Handoff\nDate: 2020-03-01 09:55 +00:00\n\n${NOTES}`));
    expect(statuses(report)).toEqual(["ready", "ready", "changed"]);
  });

  it("compares from the handoff's own commit when its date is older than the history, and says so", async () => {
    const scratch = history(`# Handoff\nDate: 2019-01-01\n\n${NOTES}`);
    scratch.write({ "src/a.ts": "uncommitted\n" });
    const report = await resumeIn(scratch);
    expect([statuses(report), report.drift.caveats]).toEqual([["changed", "ready", "changed"], ["history-cut"]]);
  });

  it("else uses the handoff's last commit, also when its date is yet to come", async () => {
    const report = await resumeIn(history(`# Handoff\nDate: 2099-01-01\n\n${NOTES}`));
    expect(report.drift).toMatchObject({ basis: "last-commit", since: "2020-03-01T10:00:00.000Z" });
    expect(statuses(report)).toEqual(["ready", "ready", "changed"]);
  });

  it("else uses the file's time, and counts only uncommitted work that is newer", async () => {
    const scratch = history();
    scratch.write({ "HANDOFF.md": NOTES, "src/a.ts": "before\n", "src/b.ts": "after\n" });
    touch(scratch, "src/a.ts", "2020-04-02");
    touch(scratch, "HANDOFF.md", "2020-04-03");
    const report = await resumeIn(scratch);
    expect(report.drift).toMatchObject({ basis: "file-time", commitCount: 0 });
    expect(statuses(report)).toEqual(["ready", "changed", "ready"]);
  });
});
