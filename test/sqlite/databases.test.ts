// Runs on Node 22.13 or later, which has `node:sqlite`.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { outlineOf } from "../support/captures";
import { runCli } from "../support/cli";
import { describeMoreAgents } from "../support/contract";
import { createProject } from "../support/saving";
import { FIXTURES, writeTree } from "../support/scratch";
import { sessionsOn } from "../support/sessions";

const { DatabaseSync } = process.getBuiltinModule("node:sqlite");

describeMoreAgents((name) => name.includes(".db#"));

function withOpenCode(capture) {
  const scratch = createProject();
  const folder = join(scratch.home, ".local", "share", "opencode");
  cpSync(join(FIXTURES, "more-agents", "opencode", capture), folder, { recursive: true });
  return { scratch, folder, path: join(folder, "opencode.db"), sessions: sessionsOn(scratch) };
}

describe("OpenCode", () => {
  test.each([
    ["v1", 2],
    ["v2", 2],
    ["upgraded", 1],
  ])("%s lists its own sessions once, and no subagent", async (capture, count) => {
    const { sessions, path } = withOpenCode(capture);
    const before = readFileSync(path);
    const listed = await sessions.list(["/home/dev/shop"]);
    expect(listed.map(({ agent }) => agent)).toEqual(Array(count).fill("opencode"));
    expect((await sessions.find(listed[0].id)).path).toBe(`${path}#${listed[0].id}`);
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test("a session is saved and searched with no warning, and no file is left beside the database", async () => {
    const { scratch, folder, path } = withOpenCode("upgraded");
    const database = new DatabaseSync(path);
    database.prepare("UPDATE session_v2 SET directory = ?").run(scratch.project);
    database.close();
    expect(await runCli(scratch, ["save", "--yes"])).toMatchObject({ code: 0, stderr: "" });
    expect(scratch.read(".claude/HANDOFF.md")).toContain("250 cents");
    expect((await runCli(scratch, ["search", "cents", "--json"])).json().results[0]).toMatchObject({
      agent: "opencode",
      who: "user",
    });
    expect(readdirSync(folder)).toEqual(["opencode.db"]);
  });

  test("is read while its client is in the middle of a write", async () => {
    const { sessions, path } = withOpenCode("v2");
    const client = new DatabaseSync(path);
    client.exec("BEGIN IMMEDIATE; UPDATE session_v2 SET title = 'Not yet'");
    expect((await sessions.list(["/home/dev/shop"])).map(({ title }) => title)).toContain("Gift wrapping");
    client.close();
  });

  test.each([
    ["unreadable", (path) => writeFileSync(path, "no database ".repeat(100))],
    [
      "unknown-schema",
      (path) => new DatabaseSync(path).exec("ALTER TABLE session_v2 RENAME COLUMN directory TO place"),
    ],
  ])("a store that is %s is reported", async (code, spoil) => {
    const { scratch, sessions, path } = withOpenCode("upgraded");
    spoil(path);
    expect(await sessions.unreadable()).toMatchObject([{ code, path }]);
    expect((await runCli(scratch, ["save"])).stderr).toContain("some could not be read");
  });

  test("a database without a session's id says how to name one", async () => {
    const { sessions, path } = withOpenCode("v2");
    await expect(sessions.read(path)).rejects.toMatchObject({ failure: { code: "many-sessions" } });
  });
});

/** Built from other readers' descriptions of the format, as no real file is public. */
describe.each(["a table of headers", "the workspace's own list"])("Cursor's editor store, with %s", (index) => {
  function withCursor() {
    const scratch = createProject();
    const user = join(scratch.home, ".config", "Cursor", "User");
    const open = (path) => (mkdirSync(dirname(path), { recursive: true }), new DatabaseSync(path));
    const database = open(join(user, "globalStorage", "state.vscdb"));
    database.exec("CREATE TABLE cursorDiskKV (key TEXT UNIQUE, value BLOB)");
    const put = (key, value) =>
      database.prepare("INSERT INTO cursorDiskKV VALUES (?, ?)").run(key, value && JSON.stringify(value));
    const call = (name, params, more) => ({
      type: 2,
      toolFormerData: { name, params: JSON.stringify(params), status: "completed", ...more },
    });
    const bubbles = [
      { type: 1, text: "Round half up" },
      call("edit_file_v2", { relativeWorkspacePath: "src/cart.js" }),
      call("edit_file_v2", { relativeWorkspacePath: "README.md" }, { userDecision: "rejected" }),
      call(
        "run_terminal_command_v2",
        { command: "npm test" },
        { result: JSON.stringify({ output: "1 failed", exitCode: 1 }) },
      ),
      { type: 2, text: "One test fails." },
    ];
    const head = { name: "Rounding", createdAt: 1e12, lastUpdatedAt: 1e12 };
    put("composerData:c-1", {
      ...head,
      fullConversationHeadersOnly: bubbles.map((_, n) => ({ bubbleId: `b${9 - n}` })),
    });
    put("composerData:draft", null);
    bubbles.forEach((bubble, n) => put(`bubbleId:c-1:b${9 - n}`, bubble));
    if (index === "a table of headers") {
      database.exec("CREATE TABLE composerHeaders (composerId, createdAt, lastUpdatedAt, isSubagent, value)");
      const value = JSON.stringify({ ...head, workspaceIdentifier: { uri: { fsPath: scratch.project } } });
      database.prepare("INSERT INTO composerHeaders VALUES ('c-1', 1e12, 1e12, 0, ?)").run(value);
    } else {
      writeTree(user, { "workspaceStorage/w/workspace.json": JSON.stringify({ folder: `file://${scratch.project}` }) });
      const own = open(join(user, "workspaceStorage", "w", "state.vscdb"));
      own.exec(
        `CREATE TABLE ItemTable (key, value); INSERT INTO ItemTable VALUES ('composer.composerData', '{"allComposers":[{"composerId":"c-1"}]}')`,
      );
      own.close();
    }
    database.close();
    return { scratch, sessions: sessionsOn(scratch) };
  }

  test("has the session, its rejection, its edit and its failed check", async () => {
    const { scratch, sessions } = withCursor();
    const [summary, ...others] = await sessions.list([scratch.project]);
    expect([summary, others]).toMatchObject([{ id: "c-1", agent: "cursor", title: "Rounding" }, []]);
    const session = await sessions.read(summary.path);
    expect(outlineOf(session)).toEqual([
      "direction: Round half up",
      "rejection: edit_file_v2 | README.md",
      "run:",
      "message: One test fails.",
    ]);
    expect([session.entries[2].run.outcome, session.edits[0].path]).toEqual([
      "failed",
      join(scratch.project, "src/cart.js"),
    ]);
  });

  test("gives way to the session's transcript", async () => {
    const { scratch, sessions } = withCursor();
    const row = {
      role: "user",
      message: { content: [{ type: "text", text: "<user_query>Round half up</user_query>" }] },
    };
    writeTree(scratch.home, {
      [`.cursor/projects/${scratch.project.slice(1).replaceAll("/", "-")}/agent-transcripts/c-1/c-1.jsonl`]:
        JSON.stringify(row),
    });
    expect((await sessions.list([scratch.project])).map(({ path }) => path)).toEqual([
      expect.stringMatching(/c-1\.jsonl$/),
    ]);
  });
});
