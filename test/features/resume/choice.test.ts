import { join } from "node:path";
import { expect, test } from "vitest";
import { batonProjects, isBatonOf, listBatons } from "../../../src/features/batons/batons";
import { saveBridge } from "../../../src/features/bridge/save-bridge";
import { listHandoffs } from "../../../src/features/list/list";
import { countUnsaved } from "../../../src/features/meter/unsaved";
import { resume } from "../../../src/features/resume/resume";
import { describeResume } from "../../../src/features/resume/wording";
import { save } from "../../../src/features/save-session";
import { readTodolist } from "../../../src/handoff/bridge/todolist";
import { describeFailure } from "../../../src/platform/wording";
import { createGitProcess } from "../../../src/project/git-process";
import { createProject, portsOn, sessionId, startSession } from "../../support/saving";
import { createScratch } from "../../support/scratch";

test("save, list and resume stay in the caller's working tree, and say what they chose", async () => {
  const scratch = createProject({ "src/cart.js": "0\n", ".gitignore": ".claude/worktrees\n" });
  const ports = portsOn(scratch);
  const tree = join(scratch.project, ".claude", "worktrees", "f");
  scratch.git(["worktree", "add", "-qb", "f", tree]);
  startSession(scratch).say("Work on main").edit("src/cart.js");
  const newer = startSession(scratch, { id: sessionId(2), cwd: tree, began: Date.now() - 60_000 }).say("Work on f");

  await save(ports, { cwd: scratch.project });
  expect(scratch.read(".claude/HANDOFF.md")).toContain("Work on main");
  await newer.edit("src/cart.js").save({ cwd: tree });

  const listed = await listHandoffs(ports, { folders: [scratch.project] });
  expect(listed.map(({ reasons }) => reasons[0].code)).toEqual(["same-branch", "other-worktree"]);
  const report = await resume(ports, { cwd: scratch.project });
  expect(describeResume(report, new Date())).toContain("Chose .claude/HANDOFF.md: on this branch");
});

test("a path in a module's handoff is read from that module", async () => {
  const scratch = createProject({
    "apps/api/src/index.js": "1\n",
    "apps/web/src/index.js": "1\n",
    "src/index.js": "1\n",
  });
  scratch.write({ ".claude/HANDOFF-api.md": "# API\n\n## Next steps\n\n1. Add the route to `src/index.js`.\n" });
  scratch.commit({});
  scratch.commit({ "apps/api/src/index.js": "2\n" });
  const { steps } = await resume(portsOn(scratch), { cwd: scratch.project });
  expect(steps).toMatchObject([{ status: "changed", evidence: [{ path: "apps/api/src/index.js" }] }]);
});

test("more uncommitted files than a save records are not called changed once committed", async () => {
  const scratch = createProject();
  scratch.write(Object.fromEntries(Array.from({ length: 2100 }, (_, index) => [`data/${index}.txt`, `${index}\n`])));
  await startSession(scratch).say("Import the data").edit("data/1.txt").save();
  scratch.commit({});
  const { drift } = await resume(portsOn(scratch), { cwd: scratch.project });
  expect(drift).toMatchObject({ fileCount: 0, caveats: ["snapshot-cut"] });
});

test("a checkpoint saves no direction, and its briefing names the LOG", async () => {
  const scratch = createProject();
  const ports = portsOn(scratch);
  const { transcript, id } = startSession(scratch).say("Add codes").edit("src/cart.js");
  await saveBridge(ports, { cwd: scratch.project, transcript, yes: true, anyway: true });
  expect(await countUnsaved(ports, transcript)).toBe(1);
  expect((await resume(ports, { cwd: scratch.project })).briefing).toContain(`- LOG: .claude/ata/LOG-${id}.md`);
});

test("a checkpoint that is too long is refused in words", async () => {
  const scratch = createProject();
  const ports = portsOn(scratch);
  await saveBridge(ports, { cwd: scratch.project, yes: true, anyway: true });
  scratch.write({ "HANDOFF.md": `${scratch.read("HANDOFF.md")}${"- One more note\n".repeat(400)}` });
  const { failure } = await saveBridge(ports, { cwd: scratch.project, yes: true, anyway: true }).catch(
    (error) => error,
  );
  expect(describeFailure(failure)).toMatch(/has \d+ lines, and the limit is/);
});

test("no-break spaces in a todolist line are spaces", () => {
  const line = "- [ ] Add the route status: in-progress\n";
  expect(readTodolist(line.replaceAll(" ", "\u00a0"))).toEqual(readTodolist(line));
});

test("in an umbrella folder, each baton belongs to its own repository", async () => {
  const scratch = createScratch();
  const ports = portsOn(scratch);
  const repositories = ["api", "web"].map((name) => join(scratch.project, name));
  for (const [index, root] of repositories.entries()) {
    scratch.commit({ "a.js": "1\n" }, "Start", root);
    await startSession(scratch, { id: sessionId(index + 1) })
      .say("Work")
      .edit(join(root, "a.js"))
      .save();
  }
  const roots = await batonProjects(ports, [scratch.project]);
  const counts = roots.map(async (cwd) => [
    cwd,
    (await listBatons(ports, { cwd })).filter((one) => isBatonOf(one, cwd, roots)).length,
  ]);
  expect(Object.fromEntries(await Promise.all(counts))).toEqual({
    [scratch.project]: 0,
    [repositories[0]]: 1,
    [repositories[1]]: 1,
  });
});

test("a sandbox's safe.directory reaches git, and its other settings do not", async () => {
  const scratch = createProject();
  const variables = {
    GIT_CONFIG_COUNT: "2",
    GIT_CONFIG_KEY_0: "user.name",
    GIT_CONFIG_VALUE_0: "Sandbox",
    GIT_CONFIG_KEY_1: "safe.directory",
    GIT_CONFIG_VALUE_1: scratch.project,
  };
  const git = createGitProcess(portsOn(scratch, variables).environment, () => true);
  const config = await git.read(scratch.project, ["config", "--list"]);
  expect(config).toContain(`safe.directory=${scratch.project}`);
  expect(config).not.toContain("Sandbox");
});
