import { appendFileSync, readdirSync, renameSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { claudeRows } from "../support/claude-rows";
import { CLAUDE_SESSIONS, createScratch, writeTree } from "../support/scratch";
import { asciiIn, sessionsOn, toLines } from "../support/sessions";

/** Adds a session to one project folder for all, since the folder's name must not matter. */
function addSession(scratch, sessionId, cwd, build = (chat) => chat.prompt(`Work on ${sessionId}`)) {
  const chat = claudeRows({ sessionId, cwd });
  build(chat);
  const folder = join(scratch.home, ".claude", "projects", "-shared-slug");
  writeTree(folder, { [`${sessionId}.jsonl`]: chat.text() });
  return join(folder, `${sessionId}.jsonl`);
}

const idsIn = async (scratch, folder, options) =>
  (await sessionsOn(scratch, options).list([folder])).map(({ id }) => id).sort();

test("one list holds every agent's sessions, newest first, and agrees with a full read", async () => {
  const scratch = createScratch();
  for (const agent of ["claude-code", "codex", "gemini", "copilot"]) scratch.addSessions(agent);
  const sessions = sessionsOn(scratch);
  const list = await sessions.list([scratch.project]);
  expect(list.map(({ agent }) => agent).sort()).toEqual([
    ...Array(5).fill("claude-code"),
    "codex",
    "copilot",
    "gemini",
  ]);
  expect(list.map(({ updated }) => updated)).toEqual(
    list
      .map(({ updated }) => updated)
      .sort()
      .reverse(),
  );
  for (const summary of list) {
    const { id, cwd, title, context } = await sessions.read(summary.path);
    expect(summary).toMatchObject({ id, cwd, title, tokens: context.tokens });
    expect(await sessions.find(id)).toEqual(summary);
  }
  expect(list.find(({ agent }) => agent === "codex").path).toContain("_01a2ab61");
});

describe("a session is matched by the folder in its records", () => {
  test("subfolders count, and a neighbour with the same slug or prefix does not", async () => {
    const scratch = createScratch();
    const folders = { top: "/dev/my-shop", below: "/dev/my-shop/web", slug: "/dev/my/shop", prefix: "/dev/my-shop2" };
    for (const [id, cwd] of Object.entries({ ...folders, above: "/dev" })) addSession(scratch, id, cwd);
    expect(await idsIn(scratch, "/dev/my-shop")).toEqual(["below", "top"]);
  });

  test("through a link on either side", async () => {
    const scratch = createScratch();
    const link = join(scratch.folder, "link");
    symlinkSync(scratch.project, link, "junction");
    addSession(scratch, "real", scratch.project);
    addSession(scratch, "linked", link);
    for (const folder of [link, scratch.project]) expect(await idsIn(scratch, folder)).toEqual(["linked", "real"]);
  });

  test("across the worktrees of a repository, but not to a folder that it only claims", async () => {
    const scratch = createScratch();
    const [worktree, other] = ["feature", "other"].map((name) => join(scratch.folder, name));
    scratch.commit({ "a.js": "" });
    scratch.git(["worktree", "add", "-q", worktree]);
    scratch.write({ ".git/worktrees/claim/gitdir": join(other, ".git") });
    for (const [id, cwd] of Object.entries({ main: scratch.project, worktree, other })) addSession(scratch, id, cwd);
    for (const folder of [scratch.project, worktree])
      expect(await idsIn(scratch, folder)).toEqual(["main", "worktree"]);
  });

  test.each([
    ["C:\\Dev\\Shop\\web", "c:/dev/shop"],
    ["\\\\?\\C:\\dev\\shop", "C:\\dev\\shop\\"],
    ["/mnt/c/dev/shop", "C:\\dev\\shop"],
    ["C:\\dev\\shop", "/mnt/c/dev/shop"],
    ["/home/dev/shop", "\\\\wsl.localhost\\Ubuntu\\home\\dev\\shop"],
  ])("%s lies in %s", async (cwd, folder) => {
    const scratch = createScratch();
    addSession(scratch, "here", cwd);
    addSession(scratch, "elsewhere", "D:\\dev\\shop");
    expect(await idsIn(scratch, folder)).toEqual(["here"]);
  });
});

test("a config folder that was moved is found through its variable, or as any kind of extra folder", async () => {
  const scratch = createScratch();
  addSession(scratch, "moved", "/dev/shop");
  const home = join(scratch.folder, "wsl-home");
  renameSync(scratch.home, home);
  const config = join(home, ".claude");
  expect(await idsIn(scratch, "/dev/shop")).toEqual([]);
  expect(await idsIn(scratch, "/dev/shop", { variables: { CLAUDE_CONFIG_DIR: config } })).toEqual(["moved"]);
  for (const extra of [home, config, join(config, "projects"), "~/../wsl-home"]) {
    expect(await idsIn(scratch, "/dev/shop", { extraFolders: [extra] })).toEqual(["moved"]);
    expect(sessionsOn(scratch, { extraFolders: [extra] }).folders()).toContainEqual({
      glob: expect.stringContaining("jsonl"),
      agent: "claude-code",
      path: join(config, "projects"),
    });
  }
});

test("a session with no prompt yet is found by id and not listed, and junk is passed over", async () => {
  const scratch = createScratch();
  const path = addSession(scratch, "fresh", "/dev/shop", (chat) => chat.user("<command-name>/clear</command-name>"));
  writeFileSync(join(path, "..", "junk.jsonl"), "\0\0not JSON");
  writeFileSync(join(path, "..", "junk2.jsonl.zst"), "not compressed");
  symlinkSync("nowhere", join(path, "..", "dangling.jsonl"));
  expect(await idsIn(scratch, "/dev/shop")).toEqual([]);
  expect(await sessionsOn(scratch).find("fresh")).toMatchObject({ path });
});

test("a prefix finds a session only when no other id has it", async () => {
  const scratch = createScratch();
  scratch.addSessions("claude-code");
  addSession(scratch, "22229999", "/dev/other");
  const sessions = sessionsOn(scratch);
  expect((await sessions.find("22222")).id).toBe(CLAUDE_SESSIONS.decisions);
  for (const id of ["2222", "nobody", ""]) expect(await sessions.find(id)).toBeUndefined();
});

test("the title, time and tokens are found behind a bulky last line", async () => {
  const scratch = createScratch();
  addSession(scratch, "bulky", "/dev/shop", (chat) => {
    chat.prompt("Look at\nthis");
    chat.reply("Looking", { usage: { input_tokens: 500 } });
    chat.call("Read", {}, "x".repeat(1_500_000));
  });
  expect(await sessionsOn(scratch).list(["/dev/shop"])).toMatchObject([
    { title: "Look at this", tokens: 500, updated: "2026-01-01T09:00:03.000Z" },
  ]);
});

test("a quick list has the newest of many new transcripts, and is complete once they are known", async () => {
  const scratch = createScratch();
  for (let index = 0; index < 230; index++) utimesSync(addSession(scratch, `s${index}`, "/dev/shop"), index, index);
  const sessions = sessionsOn(scratch);
  const first = await sessions.listQuickly(["/dev/shop"]);
  const all = await sessions.list(["/dev/shop"]);
  expect(all).toHaveLength(230);
  expect(first).toEqual({ sessions: all.slice(0, 200), complete: false });
  expect(await sessionsOn(scratch).listQuickly(["/dev/shop"])).toEqual({ sessions: all, complete: true });
});

test("the cached list holds no secret and follows changes", async () => {
  const scratch = createScratch();
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const paths = Array.from({ length: 30 }, (_, index) =>
    addSession(scratch, `s${index}`, "/dev/shop", (chat) => chat.prompt(`Use ${secret}`)),
  );
  await sessionsOn(scratch).list(["/dev/shop"]);
  const cache = join(scratch.variables.HANDOFF_HOME, "cache", "sessions");
  const stored = asciiIn(join(cache, readdirSync(cache)[0]));
  expect([stored.includes("[REDACTED"), stored.includes(secret)]).toEqual([true, false]);

  appendFileSync(paths[0], toLines([{ type: "custom-title", customTitle: "Renamed" }]));
  renameSync(paths[1], `${paths[1]}.bak`);
  const list = await sessionsOn(scratch).list(["/dev/shop"]);
  expect(list).toHaveLength(29);
  expect(list.find(({ id }) => id === "s0").title).toBe("Renamed");
});
