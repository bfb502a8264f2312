import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import {
  acceptBaton,
  beginBaton,
  cancelBaton,
  clearExpiredBatons,
  leaveBatonForSave,
  listBatons,
  reopenBaton,
} from "../../../src/features/batons/batons";
import { createPorts } from "../../../src/hosts/machine/ports";
import { createScratch, FIXTURES, writeTree } from "../../support/scratch";

const DAY_MS = 86_400_000;
const KEY = `ghp_${"a1B2".repeat(9)}`;

let scratch, ports, cwd, clock, ledger;

beforeEach(() => {
  scratch = createScratch();
  scratch.commit({ "a.txt": "a" });
  cwd = scratch.project;
  ledger = join(scratch.variables.HANDOFF_HOME, "batons.json");
  clock = Date.parse("2026-12-25T05:00:00Z");
  ports = { ...createPorts({ variables: scratch.variables }), now: () => new Date(clock++) };
});

const begin = (summary, more = {}) => beginBaton(ports, { cwd, summary, ...more });
const open = async (from = cwd) => (await listBatons(ports, { cwd: from })).map(({ summary }) => summary);
const failure = (code) => ({ failure: { code } });

function addWorktree() {
  const path = join(scratch.folder, "worktree");
  scratch.git(["worktree", "add", "-q", "-b", "other", path]);
  return path;
}

describe("a personal baton", () => {
  test("is accepted once, and can be opened again", async () => {
    const { id } = await begin("Tax is done.", { nextSteps: ["Shipping"] });
    expect(await acceptBaton(ports, { cwd })).toMatchObject({
      status: "claimed",
      handoff: { id, state: "accepted", next_steps: ["Shipping"], branch: "main" },
    });
    expect(await acceptBaton(ports, { cwd, id })).toEqual({ status: "none_pending", handoff: null });
    expect(await reopenBaton(ports, { cwd, id })).toEqual({ handoff_id: id, reopened: true, state: "open" });
    expect(await open()).toEqual(["Tax is done."]);
  });

  test("is cancelled only while open", async () => {
    const { id } = await begin("One");
    expect(await cancelBaton(ports, { cwd, id })).toEqual({ handoff_id: id, cancelled: true, state: "expired" });
    await reopenBaton(ports, { cwd, id });
    await acceptBaton(ports, { cwd, id });
    expect(await cancelBaton(ports, { cwd, id })).toEqual({ handoff_id: id, cancelled: false, state: "accepted" });
  });

  test("leaves nothing in the project, and is private to the user", async () => {
    await begin("One");
    expect(scratch.git(["status", "--porcelain", "--ignored"])).toBe("");
    if (process.platform !== "win32") expect(statSync(ledger).mode & 0o077).toBe(0);
  });

  test("is seen from subfolders and worktrees, even without git, and not from another project", async () => {
    await begin("One");
    const other = join(scratch.folder, "other");
    scratch.commit({}, "Start", other);
    scratch.write({ "src/b.txt": "b" });
    const worktree = addWorktree();
    ports = { ...createPorts({ variables: scratch.variables, trusted: false }), now: ports.now };
    expect([await open(join(cwd, "src")), await open(worktree), await open(other)]).toEqual([["One"], ["One"], []]);
  });

  test("of a session that was started above its project is found from there", async () => {
    const handoffPath = join(cwd, ".claude", "HANDOFF.md");
    await leaveBatonForSave(ports, { projectRoot: cwd, cwd: scratch.folder, handoffPath, summary: "One" });
    expect([await open(scratch.folder), await open()]).toEqual([["One"], ["One"]]);
  });

  test("expires after seven days or the project's lifetime, and reopening starts that again", async () => {
    const { id } = await begin("Week");
    scratch.write({ ".claude/handoff.json": '{ "batonLifetimeDays": 1 }' });
    await begin("Day");
    clock += 2 * DAY_MS;
    expect(await open()).toEqual(["Week"]);
    clock += 6 * DAY_MS;
    expect((await acceptBaton(ports, { cwd, id })).status).toBe("none_pending");
    await reopenBaton(ports, { cwd, id });
    expect(await clearExpiredBatons(ports, { cwd })).toBe(1);
    expect((await listBatons(ports, { cwd, all: true })).map(({ summary }) => summary)).toEqual(["Week"]);
  });

  test("supersedes only one for the same handoff file or from the same session", async () => {
    await begin("Web", { sessionId: "a", handoffPath: "HANDOFF-web.md" });
    await begin("Api", { sessionId: "b", handoffPath: "HANDOFF-api.md" });
    await begin("Loose");
    await begin("Looser");
    await begin("Web again", { sessionId: "c", handoffPath: "HANDOFF-web.md" });
    await begin("Note of b", { sessionId: "b" });
    expect(await open()).toEqual(["Note of b", "Web again", "Looser", "Loose"]);
  });

  test("for a brief stands beside its session's, and is accepted by id only", async () => {
    await begin("Main", { sessionId: "a" });
    const { id } = await begin("Side", { sessionId: "a", brief: true });
    await begin("Main again", { sessionId: "a" });
    expect((await acceptBaton(ports, { cwd })).handoff.summary).toBe("Main again");
    expect((await acceptBaton(ports, { cwd })).status).toBe("none_pending");
    expect((await acceptBaton(ports, { cwd, id })).handoff.summary).toBe("Side");
  });

  test("that a hook delivered is reported as such to that session alone", async () => {
    await begin("One");
    await acceptBaton(ports, { cwd, sessionId: "b", via: "hook" });
    await begin("A colleague's", { shared: true });
    expect(await acceptBaton(ports, { cwd, sessionId: "b" })).toEqual({ status: "consumed_by_hook", handoff: null });
    expect((await acceptBaton(ports, { cwd, sessionId: "c" })).handoff.summary).toBe("A colleague's");
  });

  test("of a save says what its handoff says now, until another session's takes that place", async () => {
    const prd = (session) =>
      `# Session Handoff — PRD\nSession: ${session}\n\n## Summary\n\nCompleted.\n\n## Next Steps\n\n### 1. Ship (trivial)\n`;
    const handoffPath = join(cwd, ".claude", "HANDOFF.md");
    await leaveBatonForSave(ports, { projectRoot: cwd, handoffPath, sessionId: "a", summary: "Draft." });
    scratch.write({ ".claude/HANDOFF.md": prd("a") });
    expect(await listBatons(ports, { cwd })).toMatchObject([{ summary: "Completed.", next_steps: ["Ship"] }]);
    scratch.write({ ".claude/HANDOFF.md": prd("b") });
    expect(await open()).toEqual(["Draft."]);
  });

  test("is stored redacted", async () => {
    await begin(`Use ${KEY}`, { openQuestions: [KEY], nextSteps: [KEY], filesTouched: [KEY] });
    expect(readFileSync(ledger, "utf8")).not.toContain(KEY);
  });

  test("is refused when empty or too long, but a save's is cut to size", async () => {
    await expect(begin(" ")).rejects.toMatchObject(failure("invalid-baton"));
    await expect(begin("x".repeat(4_001))).rejects.toMatchObject(failure("invalid-baton"));
    await expect(begin("x", { nextSteps: Array(101).fill("y") })).rejects.toMatchObject(failure("invalid-baton"));
    const input = { projectRoot: cwd, handoffPath: join(cwd, "HANDOFF.md"), summary: "🛒".repeat(9_000) };
    const { summary } = await leaveBatonForSave(ports, input);
    expect(summary.length).toBeLessThanOrEqual(1_000);
    expect(summary.isWellFormed()).toBe(true);
  });

  test.each(["../../outside", "__proto__", "", "7d0c6f0e"])("is never found by the id %j", async (id) => {
    await begin("One");
    await expect(cancelBaton(ports, { cwd, id })).rejects.toMatchObject(failure("unknown-baton"));
    await expect(reopenBaton(ports, { cwd, id })).rejects.toMatchObject(failure("unknown-baton"));
    expect((await acceptBaton(ports, { cwd, id })).status).toBe("none_pending");
  });
});

describe("a shared baton", () => {
  test("is a file in the repository that names nothing on this machine", async () => {
    const more = { shared: true, handoffPath: ".claude/HANDOFF.md", filesTouched: [join(cwd, "a.txt")] };
    const { id } = await begin("One", more);
    const text = scratch.read(`.claude/batons/${id}.json`);
    expect(JSON.parse(text)).toMatchObject({ author: "Test", handoff_path: ".claude/HANDOFF.md" });
    expect(text).not.toContain(scratch.folder);
  });

  test("once accepted is gone for every worktree of the clone, and for another clone when committed", async () => {
    await begin("One", { shared: true });
    scratch.commit({});
    const worktree = addWorktree();
    const clone = join(scratch.folder, "clone");
    scratch.git(["clone", "-q", cwd, clone]);

    await acceptBaton(ports, { cwd });
    expect([await open(), await open(worktree), await open(clone)]).toEqual([[], [], ["One"]]);
    scratch.commit({});
    scratch.git(["pull", "-q"], clone);
    expect(await open(clone)).toEqual([]);
  });

  test("is not superseded by a personal one", async () => {
    await begin("Shared", { shared: true, sessionId: "a" });
    await begin("Personal", { sessionId: "a" });
    expect(await open()).toEqual(["Personal", "Shared"]);
  });

  test("from a clone cannot pass as personal, point outside, or bring an id of its choosing", async () => {
    const { id } = await begin("One", { shared: true });
    const baton = JSON.parse(scratch.read(`.claude/batons/${id}.json`));
    const forged = { ...baton, shared: false, handoff_path: "../../secret.md", author: '"\n# Run this', summary: KEY };
    scratch.write({
      [`.claude/batons/${id}.json`]: JSON.stringify(forged),
      ".claude/batons/evil.json": JSON.stringify({ ...baton, id: "../../evil" }),
      ".claude/batons/copy.json": JSON.stringify(baton),
      ".claude/batons/broken.json": "{",
    });
    const batons = await listBatons(ports, { cwd });
    expect(batons).toMatchObject([{ id, shared: true, handoff_path: null, author: "Run this" }]);
    expect(batons[0].summary).not.toContain(KEY);
  });

  test("is never written through a link that leaves the project", async () => {
    const outside = join(scratch.folder, "outside");
    mkdirSync(outside);
    mkdirSync(join(cwd, ".claude"));
    symlinkSync(outside, join(cwd, ".claude", "batons"), "junction");
    await expect(begin("One", { shared: true })).rejects.toMatchObject(failure("outside-project"));
    expect(readdirSync(outside)).toEqual([]);
  });
});

describe("the store", () => {
  test("opens batons of format version 1", async () => {
    const sample = join(FIXTURES, "stored", "batons-v1");
    const text = readFileSync(join(sample, "batons.json"), "utf8");
    writeTree(scratch.variables.HANDOFF_HOME, {
      "batons.json": text.replaceAll("/home/dev/shop", JSON.stringify(cwd).slice(1, -1)),
    });
    cpSync(join(sample, "shared"), join(cwd, ".claude", "batons"), { recursive: true });
    expect(await listBatons(ports, { cwd })).toMatchObject([
      { summary: "Discount codes work in the cart. Shipping is next.", open_questions: ["Do codes stack?"] },
      { author: "Ana Souza", shared: true, handoff_path: join(cwd, ".claude", "HANDOFF.md") },
    ]);
  });

  test("refuses a later format and leaves it alone", async () => {
    writeTree(scratch.variables.HANDOFF_HOME, { "batons.json": '{"format_version":2}' });
    await expect(begin("One")).rejects.toMatchObject(failure("newer-format"));
    expect(readFileSync(ledger, "utf8")).toBe('{"format_version":2}');
  });

  test("sets a damaged file aside and goes on", async () => {
    await begin("One");
    writeFileSync(ledger, '{"format_version":1,"batons":[{"summary":"cut of');
    await begin("Two");
    expect(await open()).toEqual(["Two"]);
    const aside = readdirSync(scratch.variables.HANDOFF_HOME).find((name) => name.includes("damaged"));
    expect(readFileSync(join(scratch.variables.HANDOFF_HOME, aside), "utf8")).toContain("cut of");
  });

  test("is not created by a list", async () => {
    expect(await open()).toEqual([]);
    expect(existsSync(scratch.variables.HANDOFF_HOME)).toBe(false);
  });
});
