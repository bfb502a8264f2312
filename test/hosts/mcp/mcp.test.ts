import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { sessionId, startSession } from "../../support/saving";
import { CLI, runCli } from "../../support/cli";
import { addPrompt, addSample } from "../../support/sample";
import { CLAUDE_SESSIONS, createScratch, FIXTURES, writeTree } from "../../support/scratch";

const { decisions, rewound, cleared } = CLAUDE_SESSIONS;

let scratch;

beforeEach(() => {
  scratch = createScratch();
  scratch.commit({ "README.md": "A shop.\n" });
});

/** The official client on the built server. `call` gives a tool's result, or `{ error }` with its sentence. */
async function connect(variables = {}, mode = "legacy") {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  const env = { ...scratch.variables, ...variables };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "--cwd", scratch.project, "mcp"], env }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input = {}, _meta = undefined) => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input, _meta });
    if (isError) return { error: content[0].text };
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    return structuredContent;
  };
  return { client, call };
}

describe.each(["legacy", "auto"])("with %s version negotiation", (mode) => {
  test("every tool has a plain object schema that takes project and workspace", async () => {
    const { tools } = await (await connect({}, mode)).client.listTools();
    expect(tools.map(({ name }) => name)).toEqual([
      ...["begin", "list", "accept", "cancel"].map((verb) => `memory_handoff_${verb}`),
      ...["detect", "save", "check", "resume", "log_items", "search", "why"].map((verb) => `handoff_${verb}`),
    ]);
    for (const { inputSchema } of tools) {
      expect(inputSchema).toMatchObject({ type: "object", properties: { project: {}, workspace: {} } });
      expect(JSON.stringify(inputSchema)).not.toMatch(/anyOf|oneOf|allOf/);
    }
  });

  test("the baton tools keep their shapes", async () => {
    const { call } = await connect({}, mode);
    const note = { summary: "Tax is done.", open_questions: ["Stack?"], next_steps: ["Ship"], files_touched: ["a.js"] };
    const begun = await call("memory_handoff_begin", { ...note, project: "shop", workspace: "default", shared: null });
    const id = begun.handoff_id;
    expect(begun).toEqual({ handoff_id: expect.any(String) });
    expect(await call("memory_handoff_list", { limit: 5 })).toEqual({
      handoffs: [expect.objectContaining({ id, ...note })],
    });
    expect(await call("memory_handoff_accept")).toEqual({ status: "claimed", handoff: expect.objectContaining(note) });
    expect(await call("memory_handoff_accept", { handoff_id: id })).toEqual({ status: "none_pending", handoff: null });
    expect(await call("memory_handoff_cancel", { handoff_id: id })).toEqual({
      handoff_id: id,
      cancelled: false,
      state: "accepted",
    });
    expect((await call("memory_handoff_cancel", { handoff_id: id.slice(0, 8) })).error).toContain(
      "No baton has the id",
    );
  });
});

test("bad arguments are errors that the server outlives", async () => {
  const { call } = await connect();
  expect((await call("memory_handoff_begin", { summary: 1 })).error).toMatch(/summary.*string/);
  expect((await call("memory_handoff_begin", { summary: "x", cwd: "absent" })).error).toContain("not a folder");
  expect((await call("handoff_resume")).error).toContain("No handoff was found");
  expect(await call("memory_handoff_list")).toEqual({ handoffs: [] });
});

test.each(["claude", "codex", "gemini", "copilot"])("the opening that %s really sent is answered", async (name) => {
  const lines = readFileSync(join(FIXTURES, "protocol", `${name}-mcp.jsonl`), "utf8")
    .trim()
    .split("\n");
  const messages = lines.flatMap((line) => JSON.parse(line).msg ?? []);
  const server = spawn(process.execPath, [CLI, "mcp"], { cwd: scratch.project, env: scratch.variables });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const results = {};
  for (const message of messages.slice(0, messages.findIndex(({ method }) => method === "tools/list") + 1)) {
    server.stdin.write(`${JSON.stringify(message)}\n`);
    if ("id" in message) results[message.method] = JSON.parse((await replies.next()).value).result;
  }
  server.stdin.end();
  expect(Object.values(results)).not.toContain(undefined);
  expect(results["tools/list"].tools).toHaveLength(11);
  expect(await once(server, "exit")).toEqual([0, null]);
});

test("a session is saved, checked, resumed and quoted", async () => {
  scratch.addSessions("claude-code");
  const { call } = await connect({ CLAUDE_CODE_SESSION_ID: decisions });
  const path = join(scratch.project, ".claude", "HANDOFF.md");

  const { items } = await call("handoff_log_items");
  expect((await call("handoff_detect")).action).toBe("save");
  expect(existsSync(join(scratch.project, ".claude"))).toBe(false);

  const saved = await call("handoff_save", { goal: "Add shipping" });
  expect(saved).toMatchObject({
    saved: true,
    session: decisions,
    handoff_path: path,
    gate_items: items.map(({ id }) => id),
  });
  const checked = await call("handoff_check");
  expect(checked).toMatchObject({ passes: false, files: [{ path }] });
  expect(checked.files[0].findings.map(({ code }) => code)).toContain("unreferenced-id");
  expect(await call("handoff_resume")).toMatchObject({
    path,
    goal: "Add shipping",
    briefing: expect.stringContaining("[d1]"),
  });

  const inherited = `d1@${decisions.slice(0, 8)}`;
  expect((await call("handoff_log_items", { ids: ["[d1]", inherited], path })).items).toEqual([
    items[0],
    { ...items[0], id: inherited },
  ]);
  expect((await call("handoff_log_items", { ids: ["d1", "d999"] })).error).toContain("d999");
});

test("LOG items are given even when the working copy cannot be written", async () => {
  scratch.addSessions("claude-code");
  const read = async (variables) =>
    (await connect({ CLAUDE_CODE_SESSION_ID: decisions, ...variables })).call("handoff_log_items", { ids: ["d1"] });
  const notAFolder = join(scratch.home, ".gitconfig");
  expect(await read({ HANDOFF_HOME: notAFolder })).toEqual({ items: (await read()).items });
});

test("a session that resumes a handoff takes its baton", async () => {
  scratch.addSessions("claude-code");
  await runCli(scratch, ["save", "--session", decisions]);
  const { call } = await connect({ CLAUDE_CODE_SESSION_ID: rewound });
  expect((await call("memory_handoff_list")).handoffs).toHaveLength(1);
  await call("handoff_resume");
  expect((await call("memory_handoff_list")).handoffs).toEqual([]);
});

test("a question comes back with the arguments that answer it", async () => {
  scratch.addSessions("claude-code");
  const { call } = await connect();
  await call("handoff_save", { session: decisions });
  const { saved, question } = await call("handoff_save", { session: rewound, root: scratch.project });
  expect(saved).toBe(false);
  expect(await call("handoff_save", { session: rewound, ...question.answers[0].arguments })).toMatchObject({
    saved: true,
  });
});

test("a brief and a bridge checkpoint are saved too, the checkpoint after its diff", async () => {
  scratch.addSessions("claude-code");
  const { call } = await connect({ CLAUDE_CODE_SESSION_ID: decisions });
  const brief = await call("handoff_save", { format: "brief", goal: "Fix the flaky test", items: ["d1"] });
  expect(brief).toMatchObject({ saved: true, format: "brief" });
  expect(readFileSync(brief.handoff_path, "utf8")).toMatch(/Fix the flaky test[^]*\[d1\]/);

  expect((await call("handoff_save", { ruled_out: ["Floats"], items: [] })).error).toMatch(/^ruled_out .* bridge/);
  const bridge = { format: "bridge", ruled_out: ["Floats"] };
  expect(await call("handoff_save", bridge)).toMatchObject({ saved: false, diff: expect.stringContaining("Floats") });
  await call("handoff_save", { ...bridge, yes: true });
  expect(scratch.read("HANDOFF.md")).toContain("Floats");
});

test("a project whose format is bridge is saved with no session", async () => {
  scratch.write({ ".claude/handoff.json": '{ "format": "bridge" }' });
  const { call } = await connect();
  expect(await call("handoff_save", { ruled_out: ["Floats"], yes: true })).toMatchObject({ saved: true });
  expect(scratch.read("HANDOFF.md")).toContain("Floats");
});

describe("the calling session", () => {
  async function callerSeenBy({ call }, meta) {
    await call("memory_handoff_begin", { summary: "Who?" }, meta);
    return (await call("memory_handoff_list")).handoffs[0].from_session_id;
  }
  const hook = (event) => runCli(scratch, ["hook"], { input: JSON.stringify({ cwd: scratch.project, ...event }) });

  test("is the thread that Codex names in each call", async () => {
    expect(await callerSeenBy(await connect(), { threadId: "thread" })).toBe("thread");
  });

  test("follows /clear by the file that Claude Code keeps for its process", async () => {
    const server = await connect({ CLAUDE_CODE_SESSION_ID: "old" });
    expect(await callerSeenBy(server)).toBe("old");
    writeTree(scratch.home, {
      [`.claude/sessions/${process.pid}.json`]: JSON.stringify({ pid: process.pid, sessionId: "new" }),
    });
    expect(await callerSeenBy(server)).toBe("new");
  });

  test("follows /clear by the hooks, and is not taken over by a session beside it", async () => {
    const server = await connect({ CLAUDE_CODE_SESSION_ID: "old" });
    await hook({ hook_event_name: "SessionStart", source: "startup", session_id: "old" });
    await hook({ hook_event_name: "SessionStart", source: "startup", session_id: "beside" });
    expect(await callerSeenBy(server)).toBe("old");
    await hook({ hook_event_name: "SessionEnd", reason: "clear", session_id: "old" });
    await hook({ hook_event_name: "SessionStart", source: "clear", session_id: "new" });
    expect(await callerSeenBy(server)).toBe("new");
  });

  test("follows /clear by the transcripts when there is nothing else", async () => {
    const transcript = scratch.addSessions("claude-code").find((path) => path.includes(cleared));
    addPrompt(transcript, "Go on");
    expect(await callerSeenBy(await connect({ CLAUDE_CODE_SESSION_ID: rewound }))).toBe(cleared);
  });
});

test("no reply is over its budget, and the pages of a long item add up to it", async () => {
  const paste = "a line of a log, 日志\n".repeat(4000);
  const session = startSession(scratch).say(paste).edit("a.js");
  for (let turn = 0; turn < 400; turn++) session.say(`Direction ${turn} about the shelves`).reply("Done.");
  const { call } = await connect({ CLAUDE_CODE_SESSION_ID: session.id });
  const within = async (...request) => {
    const reply = await call(...request);
    expect(JSON.stringify(reply).length).toBeLessThanOrEqual(16_000);
    return reply;
  };
  expect(await within("handoff_save")).toMatchObject({ saved: true });
  expect(await within("handoff_check")).toMatchObject({ passes: false, next_cursor: expect.any(String) });
  expect((await within("handoff_resume")).briefing).toContain("Direction 399");

  let [text, cursor] = ["", undefined];
  do {
    const reply = await within("handoff_log_items", { ids: ["d1"], cursor });
    text += reply.items.map((item) => item.text).join("");
    cursor = reply.next_cursor;
  } while (cursor);
  expect(text).toBe(paste);
});

test("a client that names no session is told which one was guessed, and asked when several are at work", async () => {
  startSession(scratch, { began: Date.now() - 5000 })
    .say("Round the total")
    .edit("a.js");
  const { call } = await connect();
  expect(await call("handoff_save")).toMatchObject({
    chosen_by: "newest",
    choice: expect.stringMatching(/Round the total.*Claude Code.*guess/),
  });
  startSession(scratch, { id: sessionId(2), began: Date.now() - 4000 })
    .say("Fix the mail")
    .edit("b.js");
  const { question } = await call("handoff_save");
  expect(question.answers.map((answer) => answer.arguments.session)).toEqual([sessionId(2), sessionId(1)]);
});

test("handoff_search and handoff_why find what the user said", async () => {
  await addSample(scratch);
  const { call } = await connect();
  expect((await call("handoff_search", { query: "failovers" })).results[0]).toMatchObject({
    ref: "d3@7c1f4b2e",
    who: "user",
  });
  expect((await call("handoff_why", { file: "apps/checkout/test/expiry.test.js" })).results).toMatchObject([
    { ref: "d4@7c1f4b2e" },
  ]);
});
