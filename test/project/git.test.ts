import { chmodSync, existsSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readEnvironment } from "../../src/platform/environment";
import { createGit } from "../../src/project/git";
import { createScratch, writeTree } from "../support/scratch";

function setUp({ trusted = true, variables = {} } = {}) {
  const scratch = createScratch();
  const git = createGit({ environment: readEnvironment({ ...scratch.variables, ...variables }), trusted });
  return { scratch, git, root: scratch.project };
}

async function askEverything(git, root) {
  return {
    repository: await git.repository(root),
    uncommitted: await git.uncommitted(root),
    diffStat: await git.diffStat(root, "HEAD"),
    worktrees: await git.worktrees(root),
    ignored: await git.isIgnored(root, "a.txt"),
    shown: await git.show(root, "HEAD", "a.txt"),
    log: await git.log(root, { limit: 5, path: "a.txt" }),
    distance: await git.distance(root, "HEAD"),
    changed: await git.changedSince(root, "HEAD~1"),
    files: await git.filesAt(root, "HEAD"),
  };
}

const NO_ANSWERS = { uncommitted: [], worktrees: [], ignored: false, log: [], changed: [], files: [] };

describe("the git adapter", () => {
  it("names the root, branch and commit from any folder, and shares the git folder between worktrees", async () => {
    const { scratch, git, root } = setUp({ variables: { EDITOR: "vi", PAGER: "less", GIT_DIR: "/elsewhere" } });
    const commit = scratch.commit({ "src/a.ts": "a", HEAD: "a file with an awkward name" });
    const commonFolder = join(root, ".git");
    expect(await git.repository(join(root, "src"))).toEqual({ root, commonFolder, branch: "main", commit });
    expect(await git.repository(root)).toEqual({ root, commonFolder, branch: "main", commit });

    const other = join(scratch.folder, "other");
    scratch.git(["worktree", "add", "--detach", other]);
    expect(await git.repository(other)).toEqual({ root: other, commonFolder, branch: null, commit });
    expect(await git.worktrees(other)).toEqual([root, other]);
    expect(await git.userName(root)).toBe("Test");
  });

  it("knows the branch and the files before the first commit", async () => {
    const { scratch, git, root } = setUp();
    scratch.git(["init"]);
    scratch.write({ "a.txt": "a" });
    expect(await askEverything(git, root)).toEqual({
      ...NO_ANSWERS,
      repository: { root, commonFolder: join(root, ".git"), branch: "main", commit: null },
      uncommitted: [{ path: "a.txt", change: "untracked" }],
      worktrees: [root],
    });
  });

  it("lists each kind of change with its name unquoted, before and after a commit", async () => {
    const { scratch, git, root } = setUp();
    const base = scratch.commit({ "ação 1.txt": "1\n", "old.txt": "moved\n", "gone.txt": "x\n" });
    scratch.git(["mv", "old.txt", "new.txt"]);
    rmSync(join(root, "gone.txt"));
    scratch.write({ "ação 1.txt": "2\n", "deep/新.txt": "n\n" });
    const changes = [
      { path: "ação 1.txt", change: "modified" },
      { path: "gone.txt", change: "deleted" },
      { path: "new.txt", change: "renamed", from: "old.txt" },
    ];
    expect(await git.uncommitted(root)).toEqual([...changes, { path: "deep/新.txt", change: "untracked" }]);
    expect(await git.diffStat(root, base)).toBe("3 files changed, 1 insertion(+), 2 deletions(-)");

    const id = scratch.commit({}, "Second");
    expect(await git.changedSince(root, base)).toEqual(expect.arrayContaining(changes));
    expect(await git.log(root, { after: base, limit: 9 })).toEqual([
      { id, subject: "Second", date: expect.any(String) },
    ]);
    expect(await git.distance(root, base)).toEqual({ ahead: 1, behind: 0 });
    expect(await git.distance(root, "f".repeat(40))).toBeUndefined();
    expect(await git.show(root, base, "ação 1.txt")).toBe("1\n");
  });

  it("tells ignored paths from others, negated patterns included", async () => {
    const { scratch, git, root } = setUp();
    scratch.commit({ ".gitignore": "*.log\n!keep.log\n" });
    const paths = ["a.log", join(root, "deep", "b.log"), "keep.log", "a.txt"];
    expect(await Promise.all(paths.map((path) => git.isIgnored(root, path)))).toEqual([true, true, false, false]);
  });

  it("answers nothing outside a repository, without git, and without trust", async () => {
    const plain = setUp();
    expect(await askEverything(plain.git, plain.root)).toEqual(NO_ANSWERS);
    expect(await askEverything(plain.git, join(plain.root, "absent"))).toEqual(NO_ANSWERS);
    for (const [options, code] of [
      [{ variables: { PATH: plain.root } }, "git-failed"],
      [{ trusted: false }, "untrusted"],
    ]) {
      const { scratch, git, root } = setUp(options);
      scratch.commit({ "a.txt": "a" });
      expect(await askEverything(git, root)).toEqual(NO_ANSWERS);
      await expect(git.commit(root, ["a.txt"], "No")).rejects.toMatchObject({ failure: { code } });
    }
  });

  it.skipIf(process.platform === "win32")(
    "starts no program that the repository names, and leaves the index alone",
    async () => {
      const { scratch, git, root } = setUp();
      scratch.commit({ "a.txt": "0\n", "b.txt": "b\n", ".gitattributes": "*.txt filter=probe diff=probe\n" });
      scratch.commit({ "a.txt": "1\n" });
      const mark = join(scratch.folder, "ran");
      const probe = join(root, ".git", "hooks", "post-index-change");
      writeTree(root, { ".git/hooks/post-index-change": `#!/bin/sh\ntouch '${mark}'\n`, "a.txt": "2\n" });
      chmodSync(probe, 0o755);
      utimesSync(join(root, "b.txt"), 1, 1);
      const keys =
        "core.fsmonitor diff.external diff.probe.textconv diff.probe.command filter.probe.clean filter.probe.smudge";
      for (const key of keys.split(" ")) scratch.git(["config", key, probe]);
      scratch.git(["config", "filter.probe.required", "true"]);
      const index = readFileSync(join(root, ".git", "index"));

      expect(await askEverything(git, root)).toMatchObject({
        uncommitted: [{ path: "a.txt", change: "modified" }],
        diffStat: "1 file changed, 1 insertion(+), 1 deletion(-)",
        shown: "1\n",
      });
      expect(existsSync(mark)).toBe(false);
      expect(readFileSync(join(root, ".git", "index"))).toEqual(index);
      scratch.git(["status"]);
      expect(existsSync(mark)).toBe(true);
    },
  );

  it.skipIf(process.platform === "win32")(
    "starts no submodule's filter, and no fetch for a partial clone",
    async () => {
      const { scratch, git, root } = setUp();
      const mark = join(scratch.folder, "ran");
      const inner = join(root, "inner");
      scratch.commit({ "b.txt": "b\n", ".gitattributes": "*.txt filter=probe\n" }, "Inner", inner);
      scratch.commit({ "a.txt": "0\n" });
      scratch.commit({ "a.txt": "1\n" });
      scratch.git(["config", "filter.probe.clean", `touch '${mark}'`], inner);
      utimesSync(join(inner, "b.txt"), 1, 1);
      expect((await askEverything(git, root)).uncommitted).toEqual([]);

      const partial = join(scratch.folder, "partial");
      scratch.git(["config", "uploadpack.allowFilter", "true"]);
      scratch.git(["clone", "-q", "--filter=blob:none", `file://${root}`, partial]);
      scratch.git(["config", "remote.origin.uploadpack", `touch '${mark}'`], partial);
      expect(await git.show(partial, "HEAD~1", "a.txt")).toBeUndefined();
      expect(existsSync(mark)).toBe(false);
    },
  );

  it("never reads a commit's name as an option", async () => {
    const { scratch, git, root } = setUp();
    scratch.commit({ "a.txt": "a" });
    expect(await git.diffStat(root, "--output=written")).toBeUndefined();
    expect(await git.changedSince(root, "--output=written")).toEqual([]);
    expect(existsSync(join(root, "written"))).toBe(false);
  });

  it("commits the given paths and leaves other staged work staged", async () => {
    const { scratch, git, root } = setUp();
    scratch.commit({});
    scratch.write({ "HANDOFF.md": "h", "staged.txt": "s" });
    scratch.git(["add", "staged.txt"]);
    const commit = await git.commit(root, [join(root, "HANDOFF.md")], "--docs: update");
    expect(scratch.git(["show", "--name-only", "--format=%H %s"])).toBe(`${commit} --docs: update\n\nHANDOFF.md`);
    expect(await git.uncommitted(root)).toEqual([{ path: "staged.txt", change: "added" }]);
    await expect(git.commit(root, ["HANDOFF.md"], "Again")).rejects.toMatchObject({ failure: { code: "git-failed" } });
  });
});
