import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { CLI, runCli, runWithFileLimit } from "../../support/cli";
import { addPrompt } from "../../support/sample";
import { CLAUDE_SESSIONS, createScratch, FIXTURES } from "../../support/scratch";

const MARK = "📥 pending handoff";
const NOTE = "Shipping is next.";
const SESSION = CLAUDE_SESSIONS.decisions;

let scratch, transcript;

beforeEach(() => {
  scratch = createScratch();
  scratch.commit({ "README.md": "A shop.\n" });
  transcript = scratch.addSessions("claude-code").find((path) => path.endsWith(`${SESSION}.jsonl`));
});

const handoff = async (...args) => (await runCli(scratch, [...args, "--json"])).json();
const begin = async (...flags) => (await handoff("baton", "begin", NOTE, ...flags)).handoff_id;
const openBatons = async () => (await handoff("baton", "list")).handoffs.length;
const failures = async () => (await handoff("doctor")).hook_failures;

async function send(event, { agent = "claude-code", variables } = {}) {
  const input = typeof event === "string" ? event : JSON.stringify(event);
  const { code, stdout, stderr } = await runCli(scratch, ["hook", "--agent", agent], { input, variables });
  expect([code, stderr]).toEqual([0, ""]);
  return stdout ? JSON.parse(stdout) : undefined;
}

const hook = (name, fields, options) =>
  send(
    { hook_event_name: name, session_id: SESSION, transcript_path: transcript, cwd: scratch.project, ...fields },
    options,
  );

/** The context that a session gets at its start. It is a new session unless `fields` says otherwise. */
async function start(source, fields, options) {
  const fresh = { session_id: randomUUID(), transcript_path: join(scratch.folder, "new.jsonl") };
  return (await hook("SessionStart", { source, ...fresh, ...fields }, options))?.hookSpecificOutput.additionalContext;
}

const compacted = () => start("compact", { session_id: SESSION, transcript_path: transcript });

/** Appends a successful Write call to the transcript. */
function agentWrites(file_path) {
  const id = `toolu_${randomUUID()}`;
  const row = (type, block, more) => {
    const place = { uuid: randomUUID(), timestamp: new Date().toISOString(), sessionId: SESSION, cwd: scratch.project };
    return `${JSON.stringify({ type, message: { role: type, content: [block] }, ...place, ...more })}\n`;
  };
  appendFileSync(
    transcript,
    row("assistant", { type: "tool_use", id, name: "Write", input: { file_path, content: "" } }),
  );
  appendFileSync(
    transcript,
    row("user", { type: "tool_result", tool_use_id: id, content: "ok" }, { toolUseResult: { filePath: file_path } }),
  );
}

describe.each([
  ["claude-code", "claude"],
  ["codex", "codex"],
  ["gemini", "gemini"],
  ["copilot", "copilot"],
])("the events that %s really sent", (agent, name) => {
  test("deliver the baton once, keep the LOG, fail nowhere and leave the project alone", async () => {
    if (agent !== "claude-code") scratch.addSessions(agent);
    await begin();
    const text = readFileSync(join(FIXTURES, "protocol", `${name}-hooks.jsonl`), "utf8");
    const here = (path) => JSON.stringify(path).slice(1, -1);
    const replies = [];
    for (const line of text.trim().split("\n")) {
      const moved = line
        .replaceAll("-home-dev-shop", scratch.project.replace(/[^a-z0-9]/gi, "-"))
        .replaceAll("/home/dev/shop", here(scratch.project))
        .replaceAll("/home/dev", here(scratch.home));
      replies.push(await send(JSON.parse(moved).stdin, { agent }));
    }

    const additionalContext = expect.stringMatching(
      /^📥 pending handoff, left less than a minute ago[^]*Shipping is next/,
    );
    expect(replies[0]).toEqual(
      agent === "copilot"
        ? { additionalContext }
        : { hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } },
    );
    expect(JSON.stringify(replies.slice(1))).not.toMatch(/Shipping is next|"block"/);
    expect(await failures()).toEqual([]);
    const logs = readdirSync(scratch.variables.HANDOFF_HOME, { recursive: true }).filter((path) =>
      /LOG-.*\.md$/.test(path),
    );
    expect(logs).not.toEqual([]);
    expect(scratch.git(["status", "--porcelain", "--ignored"])).toBe("");
  });
});

describe("SessionStart", () => {
  test("gives no baton on compact, resume or fork, nor to the session that left it", async () => {
    await begin("--session", "maker");
    for (const source of ["compact", "resume", "fork"]) expect(await start(source)).toBeUndefined();
    expect(await start("startup", { session_id: "maker" })).toBeUndefined();
    expect(await start("startup", { session_id: "heir" })).toContain(MARK);
    await hook("Stop", { session_id: "heir", transcript_path: undefined });
    await hook("SessionEnd", { session_id: "heir", transcript_path: undefined });
    expect(await start("startup")).toBeUndefined();
  });

  test("gives a baton again when its session ended with no prompt", async () => {
    await begin();
    expect(await start("startup", { session_id: "probe" })).toContain(MARK);
    await hook("SessionEnd", { session_id: "probe", transcript_path: undefined });
    expect(await openBatons()).toBe(1);
    expect(await start("startup")).toContain(MARK);
  });

  test("gives a baton again when its session sits idle, and no more once that one has had a prompt", async () => {
    const age = () => {
      const ledger = join(scratch.variables.HANDOFF_HOME, "batons.json");
      const long = '"accepted_at":"2020-01-01T00:00:00Z"';
      writeFileSync(ledger, readFileSync(ledger, "utf8").replace(/"accepted_at": ?"[^"]*"/, long));
    };
    await begin();
    await start("startup", { session_id: "idle" });
    age();
    expect(await start("startup")).toContain(MARK);
    await hook("Stop", { session_id: "idle", transcript_path: undefined });
    age();
    expect(await start("startup")).toBeUndefined();
  });

  test("keeps a baton for the terminal that saved it when another one clears first", async () => {
    await hook("Stop", { session_id: "x", transcript_path: undefined });
    await begin("--session", "x");
    const clear = async (session_id) => {
      await hook("SessionEnd", { session_id, reason: "clear", transcript_path: undefined });
      return start("clear");
    };
    expect(await clear("y")).not.toContain(MARK);
    expect(await clear("x")).toContain(MARK);
  });

  test("answers VS Code Chat, which runs Copilot CLI's hooks, where it reads a reply", async () => {
    await begin();
    expect(await start("new", {}, { agent: "copilot" })).toContain(NOTE);
  });

  test("tells Gemini CLI's model that angle brackets arrive escaped", async () => {
    await handoff("baton", "begin", "Keep Map<string, Cart>.");
    expect(await start("startup", {}, { agent: "gemini" })).toMatch(/^Handoff: Gemini CLI has escaped[^]*Map<string/);
  });

  test("leaves a caller with no session id the answer that a hook took the baton", async () => {
    await begin();
    await start("startup");
    expect(await handoff("baton", "accept")).toEqual({ handoff: null, status: "consumed_by_hook" });
  });

  test("does not guess at a cleared session when it gives another session's baton", async () => {
    await begin("--session", "maker");
    const context = await start("clear");
    expect(context).toContain(MARK);
    expect(context).not.toContain("just cleared");
  });

  test("gives one baton to exactly one of the sessions that start together", async () => {
    await begin();
    const contexts = await Promise.all(Array.from({ length: 6 }, () => start("startup")));
    expect(contexts.filter((context) => context?.includes(NOTE))).toHaveLength(1);
  });

  test("gives a worktree on the same branch name the repository's baton", async () => {
    await begin();
    const cwd = join(scratch.folder, "worktree");
    scratch.git(["worktree", "add", "-q", "--force", cwd, "main"]);
    expect(await start("startup", { cwd })).toContain(MARK);
  });

  test.each([
    ["there are several", () => begin()],
    ["the branch is another", () => scratch.git(["switch", "-qc", "other"])],
    ["another session is live", () => hook("Stop")],
  ])("only offers a baton when %s", async (_, arrange) => {
    const id = await begin();
    await arrange();
    const context = await start("startup");
    expect(context).toContain(id);
    expect(context).not.toMatch(/Shipping|pending handoff/);
    expect(await openBatons()).toBeGreaterThan(0);
  });

  test("only offers a baton in another module, and gives it in its own", async () => {
    scratch.write({ "apps/web/package.json": "{}", "apps/api/package.json": "{}" });
    await begin("--cwd", join(scratch.project, "apps", "web"));
    expect(await start("startup", { cwd: join(scratch.project, "apps", "api") })).not.toContain(MARK);
    expect(await start("startup", { cwd: join(scratch.project, "apps", "web") })).toContain(MARK);
  });

  test("offers a shared baton by id, author and age alone, and a brief's by id", async () => {
    const id = await begin("--shared");
    await handoff("save", "--session", SESSION, "--format", "brief", "--goal", "Fix the flaky test");
    const context = await start("startup");
    expect(context).toContain(`- ${id}, left less than a minute ago, shared by "Test"\n`);
    expect(context).toContain("a side task");
    expect(context).not.toMatch(/Shipping|pending handoff/);
    expect(await openBatons()).toBe(2);
  });

  test("after a clear gives the cleared session's own baton, and offers the others", async () => {
    const other = await handoff("baton", "begin", "Other work.");
    await handoff("save", "--session", SESSION);
    await hook("SessionEnd", { reason: "clear" });
    const context = await start("clear");
    expect(context).toContain(MARK);
    expect(context).toContain(join(scratch.project, ".claude", "HANDOFF.md"));
    expect(context).toContain(other.handoff_id);
    expect(context).not.toContain("just cleared");
  });

  test("after a clear with no baton offers the unsaved LOG, from outside the project", async () => {
    await hook("SessionEnd", { reason: "clear" });
    const [, logPath] = /Its LOG is (.*?\.md)\./.exec(await start("clear"));
    expect(logPath.startsWith(scratch.variables.HANDOFF_HOME)).toBe(true);
    expect(readFileSync(logPath, "utf8")).toContain("### [d1]");
    expect(scratch.git(["status", "--porcelain", "--ignored"])).toBe("");
  });

  test("cuts the longest baton to Claude Code's cap and says so", async () => {
    const steps = Array.from({ length: 12 }, (_, index) => ["--next-step", `Step ${index} ${"x ".repeat(700)}`]);
    await begin(...steps.flat());
    const context = await start("startup");
    expect(context.length).toBeLessThanOrEqual(10_000);
    expect(context).toMatch(/Step 11 [^]*\d+ entries were cut short and 0 left out/);
  });
});

describe("after a compaction", () => {
  const RULES =
    "# Session Handoff — PRD\nSession: other\n\n## Summary\n\nx\n\n## Standing Rules\n\n- Never use floats.\n";

  test("the rules and the user's words come back, redacted", async () => {
    const key = `ghp_${"a1B2".repeat(9)}`;
    scratch.write({ ".claude/HANDOFF.md": RULES });
    addPrompt(transcript, `Deploy with ${key} — 日本語もOK 🛒`);
    const context = await compacted();
    expect(context).toMatch(
      /## Standing rules\n- Never use floats\.[^]*\[d1\][^]*\[a1\][^]*Deploy with \[REDACTED:.*日本語もOK 🛒/,
    );
    expect(context).not.toContain(key);
  });

  test("the rules of a handoff that came through git stay out until the session resumes it", async () => {
    scratch.commit({ ".claude/HANDOFF.md": RULES });
    expect(await compacted()).not.toContain("Never use floats");
    await runCli(scratch, ["resume"], { variables: { CLAUDE_CODE_SESSION_ID: SESSION } });
    expect(await compacted()).toContain("Never use floats");
  });
});

describe("Stop", () => {
  const save = async () => (await handoff("save", "--session", SESSION)).handoff_path;

  test("blocks three times on a handoff that the agent wrote, and not in the next turn", async () => {
    addPrompt(transcript, "Write the handoff.");
    agentWrites(await save());
    const replies = [await hook("Stop")];
    for (let round = 0; round < 4; round++) replies.push(await hook("Stop", { stop_hook_active: true }));
    expect(replies.map((reply) => reply?.decision)).toEqual(["block", "block", "block", undefined, undefined]);
    expect(replies[0].reason).toMatch(/line \d+, unreferenced-id/);

    addPrompt(transcript, "Leave HANDOFF.md and go on.");
    expect(await hook("Stop")).toBeUndefined();
  });

  test("is silent on a draft that was saved from outside the session", async () => {
    addPrompt(transcript, "What is in .claude/HANDOFF.md?");
    await save();
    expect(await hook("Stop")).toBeUndefined();
  });

  test("blocks on the agent's own save before the transcript shows it", async () => {
    addPrompt(transcript, "Save your work.");
    expect(await hook("Stop")).toBeUndefined();
    await runCli(scratch, ["save"], { variables: { CLAUDE_CODE_SESSION_ID: SESSION } });
    expect(await hook("Stop")).toMatchObject({ decision: "block" });
  });

  test("still blocks when a compaction came between the write and the stop", async () => {
    addPrompt(transcript, "Write the handoff.");
    agentWrites(await save());
    await compacted();
    expect(await hook("Stop")).toMatchObject({ decision: "block" });
  });
});

describe.skipIf(process.platform === "win32")("with no room on the disk", () => {
  const sendWithRoom = (blocks, fields, agent = "claude-code") => {
    const event = { session_id: SESSION, transcript_path: transcript, cwd: scratch.project, ...fields };
    return runWithFileLimit(scratch, ["hook", "--agent", agent], blocks, JSON.stringify(event));
  };
  const COMPACTED = { hook_event_name: "SessionStart", source: "compact" };

  test("a hook names the file that it could not write, and leaves no draft", () => {
    const { code, stderr } = sendWithRoom(0, { hook_event_name: "Stop" });
    expect(code).toBe(0);
    expect(stderr).toContain(`${SESSION}.json cannot be written (EFBIG)`);
    const entries = readdirSync(scratch.variables.HANDOFF_HOME, { recursive: true, withFileTypes: true });
    expect(entries.filter((entry) => entry.isFile())).toEqual([]);
  });

  test("the user's words still come back after a compaction", async () => {
    addPrompt(transcript, "Keep prices in cents.");
    const { stdout } = sendWithRoom(0, COMPACTED);
    expect(stdout).toContain("Keep prices in cents.");
    expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toBe(await compacted());
  });

  test("words that are cut point to no LOG that lacks them, and doctor shows why", async () => {
    await compacted();
    addPrompt(transcript, "Long. ".repeat(5000));
    const { additionalContext } = JSON.parse(sendWithRoom(4, COMPACTED).stdout).hookSpecificOutput;
    expect(additionalContext).toMatch(/cut short.*: d\d+\.\nRead them whole with the handoff_log_items tool\./);
    expect(await failures()).toMatchObject([{ reason: expect.stringMatching(/LOG-.* cannot be written/) }]);
  });

  test("words that come back with a prompt wait for room, and then come once", () => {
    const transcript_path = scratch
      .addSessions("copilot")
      .find((path) => readFileSync(path, "utf8").includes("session.compaction_complete"));
    const replies = [0, 4, 4].map((blocks) => sendWithRoom(blocks, { transcript_path, prompt: "Go on" }, "copilot"));
    expect(replies.map(({ stdout }) => stdout)).toEqual(["", expect.stringContaining("[d1] User"), ""]);
  });

  test("a baton that cannot be marked as taken stays for the next session", async () => {
    await begin();
    const { stdout } = sendWithRoom(0, { hook_event_name: "SessionStart", source: "startup" });
    expect(stdout).toBe("");
    expect(await start("clear")).toContain(NOTE);
  });

  test("a block that cannot be counted is not sent", async () => {
    addPrompt(transcript, "Write the handoff.");
    agentWrites((await handoff("save", "--session", SESSION)).handoff_path);
    expect(sendWithRoom(0, { hook_event_name: "Stop" })).toMatchObject({ code: 0, stdout: "" });
    expect(await hook("Stop")).toMatchObject({ decision: "block" });
  });
});

describe("every hook", () => {
  test("is turned off by HANDOFF_HOOKS=off", async () => {
    await begin();
    expect(await start("startup", {}, { variables: { HANDOFF_HOOKS: "off" } })).toBeUndefined();
    expect([await openBatons(), existsSync(join(scratch.variables.HANDOFF_HOME, "hooks"))]).toEqual([1, false]);
  });

  test("fails open, and doctor shows why without quoting the input", async () => {
    writeFileSync(transcript, "not a transcript\n");
    for (const input of ["", "{ private words", "null", '{"hook_event_name":"Stop"}'])
      expect(await send(input)).toBeUndefined();
    expect(await send("{}", { agent: "other" })).toBeUndefined();
    expect(await hook("PreCompact")).toBeUndefined();
    const { stdout } = await runCli(scratch, ["doctor"]);
    expect(stdout).toMatch(/pre-compact: .*not a transcript[^]*--agent must be[^]*no session id[^]*not a JSON object/);
    expect(stdout).not.toContain("private words");
  });

  test("fails open when the state folder cannot be written", async () => {
    const input = JSON.stringify({ hook_event_name: "Stop", session_id: SESSION });
    const result = await runCli(scratch, ["hook"], { input, variables: { HANDOFF_HOME: transcript } });
    expect(result).toMatchObject({ code: 0, stdout: "", stderr: expect.stringMatching(/^handoff hook: /) });
  });

  test("keeps a session id from naming a file elsewhere", async () => {
    await hook("Stop", { session_id: "../../../escaped" });
    expect(readdirSync(join(scratch.variables.HANDOFF_HOME, "hooks", "sessions"))).toEqual(["_________escaped.json"]);
  });

  test("does not load the code for its work when it has nothing to do", async () => {
    await handoff("baton", "begin", NOTE, "--cwd", scratch.home);
    const folder = join(scratch.folder, "small");
    cpSync(join(CLI, ".."), folder, { recursive: true, filter: (path) => !/hooks-work\.js$|\.map$/.test(path) });
    for (const fields of [{ hook_event_name: "SessionStart", source: "startup" }, { hook_event_name: "Stop" }]) {
      const input = JSON.stringify({
        session_id: SESSION,
        transcript_path: transcript,
        cwd: scratch.project,
        ...fields,
      });
      const result = spawnSync(process.execPath, [join(folder, "cli.js"), "hook"], {
        input,
        env: scratch.variables,
        encoding: "utf8",
      });
      expect(result).toMatchObject({ status: 0, stdout: "", stderr: "" });
    }
  });
});

test("SessionEnd leaves a large transcript to a process that outlives the agent", async () => {
  appendFileSync(transcript, `${JSON.stringify({ type: "api-request-blob", text: "x".repeat(2 ** 20) })}\n`.repeat(17));
  await hook("SessionEnd", { reason: "other" });
  const manifest = join(scratch.variables.HANDOFF_HOME, "logs", SESSION, `manifest-${SESSION}.json`);
  await expect.poll(() => existsSync(manifest), { timeout: 60_000 }).toBe(true);
});

test("Cursor's own hooks give it the baton, and Claude Code's stay out when Cursor runs them", async () => {
  await begin();
  const input = {
    conversation_id: "c-1",
    cursor_version: "3.20.21",
    workspace_roots: [scratch.project],
    transcript_path: null,
  };
  for (const name of ["sessionStart", "SessionStart"])
    expect(await send({ ...input, session_id: "c-1", source: "startup", hook_event_name: name })).toBeUndefined();
  expect(await send({ ...input, hook_event_name: "sessionStart" }, { agent: "cursor" })).toEqual({
    additional_context: expect.stringContaining(NOTE),
  });
  expect(await failures()).toEqual([]);
});
