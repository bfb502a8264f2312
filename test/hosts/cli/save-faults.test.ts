import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parseHandoff } from "../../../src/handoff/parse";
import { ataFolder } from "../../../src/project/paths";
import { CLI, runCli, runWithFileLimit } from "../../support/cli";
import { expectConsistent, filesIn, saveArgs } from "../../support/saved-files";
import { createProject, portsOn, PRD, readJson, sessionId, startSession, writeUnder } from "../../support/saving";
import { createScratch, writeTree } from "../../support/scratch";

const onLinux = test.runIf(process.platform === "linux");
const onPosix = test.skipIf(process.platform === "win32");

function contentsOf(folder) {
  return Object.fromEntries(filesIn(folder).map((path) => [path, readFileSync(path, "utf8")]));
}

function expectRefusal({ code, stderr }, cause) {
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(code).toBe(2);
}

test("several saves and a hook at once lose no direction, no index line and no version", async () => {
  const scratch = createProject();
  const sessions = [1, 2, 3].map((number) =>
    startSession(scratch, { id: sessionId(number) })
      .say(`Round ${number}`)
      .edit("a.js"),
  );
  const [first] = sessions;
  const event = {
    hook_event_name: "PreCompact",
    session_id: first.id,
    transcript_path: first.transcript,
    cwd: scratch.project,
  };
  const results = await Promise.all([
    ...[...sessions, first, first].map((session) => runCli(scratch, saveArgs(session, "--force"))),
    runCli(scratch, ["hook"], { input: JSON.stringify(event) }),
  ]);
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0, 0]);
  expectConsistent(scratch);
  expect(scratch.read(".claude/ata/INDEX.md").match(/^- /gm)).toHaveLength(3);
  const versions = Object.entries(contentsOf(scratch.project)).filter(([path]) => /HANDOFF.*\.md$/.test(path));
  expect(new Set(versions.map(([, text]) => parseHandoff(text).header.session)).size).toBe(3);
});

test("of two sessions that save at once, the second is asked before it replaces the first", async () => {
  const scratch = createProject();
  const sessions = [1, 2].map((number) =>
    startSession(scratch, { id: sessionId(number) })
      .say("Round")
      .edit("a.js"),
  );
  const results = await Promise.all(sessions.map((session) => runCli(scratch, saveArgs(session))));
  expect(results.map(({ code }) => code).sort()).toEqual([0, 3]);
});

test("a lock that its holder no longer refreshes does not stop a save", async () => {
  const scratch = createProject();
  const session = startSession(scratch).say("Round").edit("a.js");
  const locks = join(scratch.variables.HANDOFF_HOME, "locks");
  const [claim] = await portsOn(scratch).files.withLock(ataFolder(scratch.project), async () => filesIn(locks));
  writeTree(dirname(claim), { "from-another-machine": "" });
  utimesSync(join(dirname(claim), "from-another-machine"), new Date(0), new Date(0));
  expect((await runCli(scratch, saveArgs(session))).code).toBe(0);
  expect(filesIn(locks)).toEqual([]);
});

onPosix.each(["LOG", "PRD"])(
  "when the disk has no room for the %s, the save says so and every file stays whole",
  async (file) => {
    const scratch = createProject();
    const session = startSession(scratch).say("Round").edit("a.js");
    await runCli(scratch, saveArgs(session));
    if (file === "LOG") session.reply("Long. ".repeat(10_000));
    else writeUnder(scratch, "Extra Context", "Long. ".repeat(10_000));
    const before = scratch.read(PRD);

    expectRefusal(runWithFileLimit(scratch, saveArgs(session.say("More")), 32), /cannot be written \(EFBIG\)/);
    expect(scratch.read(PRD)).toBe(before);
    expectConsistent(scratch);
    expect(filesIn(scratch.project).filter((path) => path.endsWith(".tmp"))).toEqual([]);
    expect((await runCli(scratch, saveArgs(session))).json().gate_items).toEqual(["d1", "d2"]);
  },
);

/** Runs the command bound by file permissions, which root is only once it has given up the right to override them. */
function runUnprivileged(scratch, args) {
  const drop = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : [];
  const [program, ...rest] = [...drop, process.execPath, CLI, ...args];
  const { status, stdout, stderr } = spawnSync(program, rest, {
    cwd: scratch.project,
    env: scratch.variables,
    encoding: "utf8",
  });
  return { code: status, stdout, stderr };
}

onLinux.each([".claude", PRD, ".claude/ata"])(
  "a read-only %s is named as the cause, and the PRD stays",
  async (name) => {
    const scratch = createProject();
    const session = startSession(scratch).say("Round").edit("a.js");
    await runCli(scratch, saveArgs(session));
    const before = scratch.read(PRD);
    chmodSync(join(scratch.project, name), 0o555);
    const result = runUnprivileged(scratch, saveArgs(session.say("More")));
    chmodSync(join(scratch.project, name), 0o755);
    expectRefusal(result, /read-only/);
    expect(scratch.read(PRD)).toBe(before);
  },
);

onLinux("a read-only state folder, as in an agent's sandbox, is reported and does not stop a save", () => {
  const scratch = createProject();
  const { transcript } = startSession(scratch).say("Round").edit("a.js");
  mkdirSync(scratch.variables.HANDOFF_HOME, { mode: 0o555 });
  const { code, stdout } = runUnprivileged(scratch, ["save", "--transcript", transcript]);
  expect(stdout).toMatch(/Saved the handoff[^]*read-only/);
  expect(code).toBe(0);
});

onLinux("a read-only state folder stops no checkpoint, resume or hand-back either", async () => {
  const scratch = createProject();
  const session = startSession(scratch).say("Round").edit("a.js");
  await runCli(scratch, saveArgs(session));
  const brief = (await runCli(scratch, saveArgs(session, "--format", "brief", "--goal", "Docs"))).json().handoff_path;
  const setMode = (mode) => spawnSync("chmod", ["-R", mode, scratch.variables.HANDOFF_HOME]);
  setMode("a-w");
  const [bridge, resumed, handedBack] = [
    ["save", "--format", "bridge", "--force"],
    ["resume", PRD, "--briefing"],
    ["hand-back", brief, "--result", "Docs are in"],
  ].map((args) => runUnprivileged(scratch, args));
  setMode("u+w");
  expect(bridge).toMatchObject({ code: 0, stdout: expect.stringMatching(/Saved the checkpoint[^]*read-only/) });
  expect(resumed).toEqual({
    code: 0,
    stdout: expect.stringContaining("Round"),
    stderr: expect.stringContaining("read-only"),
  });
  expect(handedBack).toMatchObject({ code: 0, stdout: expect.stringContaining("Handed the result back") });
});

test.each([
  ["no git program", (scratch) => scratch.commit({}), { PATH: "" }],
  ["no repository", () => undefined, {}],
  ["no commits", (scratch) => scratch.git(["init", "-q"]), {}],
])("with %s, a save still records the edited files", async (_, prepare, variables) => {
  const scratch = createScratch();
  scratch.write({ "a.js": "1" });
  prepare(scratch);
  const result = await runCli(scratch, saveArgs(startSession(scratch).say("Round").edit("a.js")), { variables });
  expect(readJson(result.json().manifest_path).snapshot).toMatchObject({
    commit: null,
    files: { "a.js": expect.any(String) },
  });
  expect(scratch.read(PRD)).toContain("- [d1] “Round”");
});

test.each(["../../../escaped", "a/b\\c:d", "x\n## Next Steps", "x".repeat(5000)])(
  "hostile session id %# leads nowhere",
  async (id) => {
    const scratch = createProject();
    const session = startSession(scratch, { id }).say("Round").edit("a.js");
    const before = new Set(filesIn(scratch.folder));
    const saved = (await runCli(scratch, saveArgs(session, "--module", "../../../escaped"))).json();
    const allowed = [join(scratch.project, ".claude"), scratch.variables.HANDOFF_HOME];
    expect(
      filesIn(scratch.folder).filter((path) => !before.has(path) && !allowed.some((folder) => path.startsWith(folder))),
    ).toEqual([]);
    expect(dirname(saved.log_path)).toBe(ataFolder(scratch.project));
    const [checked] = (await runCli(scratch, ["check", saved.handoff_path, "--json"])).json().files;
    expect(checked.findings.flatMap(({ ids }) => ids)).toEqual(["d1"]);
  },
);

onPosix.each([
  [".claude", "", 2],
  [".claude/ata", "", 2],
  [PRD, "private.md", 2],
  [`.claude/ata/LOG-${sessionId(1)}.md`, "private.md", 2],
  [`.claude/ata/manifest-${sessionId(1)}.json`, "private.md", 2],
  [".claude/ata/INDEX.md", "private.md", 0],
  [".claude/plans/a.plan.json", "private.md", 0],
  [".claude/plans", "", 0],
  ["a.js", "private.md", 0],
])("a link at %s neither writes outside the project nor reads from there", async (name, target, exitCode) => {
  const scratch = createProject();
  const outside = join(scratch.folder, "outside");
  const secret = JSON.stringify({ phases: [{ items: [{ id: 1, title: "Private words" }] }] });
  writeTree(outside, { "private.md": secret, "b.plan.json": secret });
  const before = contentsOf(outside);
  mkdirSync(dirname(join(scratch.project, name)), { recursive: true });
  symlinkSync(join(outside, target), join(scratch.project, name));

  const { code, stdout, stderr } = await runCli(
    scratch,
    saveArgs(startSession(scratch).say("Round").edit("a.js"), "--force"),
  );
  expect(code).toBe(exitCode);
  expect(contentsOf(outside)).toEqual(before);
  expect(
    [stdout, stderr, existsSync(join(scratch.project, PRD)) && code === 0 && scratch.read(PRD)].join(),
  ).not.toContain("Private words");
});
