import fc from "fast-check";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { callsInScript } from "../../src/agents/codex/code-mode";
import { CAPTURED_PROJECT, editedPaths, outlineOf, testResults, withCapture } from "../support/captures";
import { createScratch, writeTree } from "../support/scratch";
import { directionsOf, entriesOf, readRecords, sessionsOn, toLines } from "../support/sessions";

const id = (number) => `01a2ab60-000${number}-7000-8000-000000000000`;
const row = (type, payload) => ({ timestamp: "2026-12-25T04:00:00.000Z", type, payload });
const header = (fields = {}) => row("session_meta", { id: id(1), cwd: "/shop", ...fields });
const event = (type, fields = {}) => row("event_msg", { type, ...fields });
const item = (type, key, fields) => event("item_completed", { item: { type, id: key, ...fields } });
const said = (text) => item("UserMessage", `id of ${text}`, { content: [{ type: "text", text }] });
const oldSaid = (message, fields = {}) => event("user_message", { message, ...fields });
const call = (key, name, input) =>
  row(
    "response_item",
    typeof input === "string"
      ? { type: "custom_tool_call", call_id: key, name, input }
      : { type: "function_call", call_id: key, name, arguments: JSON.stringify(input) },
  );
const output = (key, text) => row("response_item", { type: "function_call_output", call_id: key, output: text });
const read = (...rows) => readRecords([header(), ...rows]);

/** A zstd frame of one uncompressed block, as Node 20 cannot write zstd. */
function zstdFrame(bytes) {
  const start = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0, 0, 0, 0]);
  start.writeUInt32LE(bytes.length, 5);
  start.writeUIntLE((bytes.length << 3) | 1, 9, 3);
  return Buffer.concat([start, bytes]);
}

describe("captured from Codex", () => {
  const [PARENT, FORK, DELEGATING] = ["494efe3d9a22", "55fa2d9d2c31", "27fdbc731b53"];

  test("a model that calls tools directly has each command counted once, a long one included", async () => {
    const session = await withCapture("codex", ".codex").read(PARENT);
    expect(testResults(session)).toEqual([
      ["node cart.test.js", false],
      ["node slow.test.js", true],
    ]);
    expect(editedPaths(session)).toEqual(["/home/dev/shop/fixed.js"]);
    expect(session.commits).toMatchObject([{ subject: "Fix cart" }]);
  });

  test("a fork has what it inherited, and nothing that its parent did afterwards", async () => {
    const session = await withCapture("codex", ".codex").read(FORK);
    expect(session.id).toContain(FORK);
    expect(entriesOf(session, "direction").map(({ text }) => text)).toEqual([
      "Fix the cart",
      "In the fork: use floats",
    ]);
  });

  test("a fork finds a parent that was archived and compressed, and reads alone once that is gone", async () => {
    const capture = withCapture("codex", ".codex");
    const parent = capture.transcript(PARENT);
    const archived = join(capture.folder, "archived_sessions", `${basename(parent)}.zst`);
    mkdirSync(join(capture.folder, "archived_sessions"));
    writeFileSync(parent, zstdFrame(readFileSync(parent)));
    renameSync(parent, archived);
    expect(directionsOf(await capture.read(FORK))).toEqual(["Fix the cart", "In the fork: use floats"]);
    expect((await capture.sessions.list([CAPTURED_PROJECT])).map(({ path }) => path)).toContain(archived);

    rmSync(archived);
    expect(directionsOf(await capture.read(FORK))).toEqual(["In the fork: use floats"]);
  });

  test("a subagent's edits count, its prompt does not, and it is not listed", async () => {
    const capture = withCapture("codex", ".codex");
    const session = await capture.read(DELEGATING);
    expect(outlineOf(session)).toEqual(["direction: Delegate the docs", "message: Delegated."]);
    expect(editedPaths(session)).toEqual(["/home/dev/shop/docs.md"]);
    expect(await capture.sessions.list([CAPTURED_PROJECT])).toHaveLength(3);
  });

  test("a session is listed under the name that the user gave it last", async () => {
    const capture = withCapture("codex", ".codex");
    const { id } = await capture.read(PARENT);
    const names = ["first name", "cart work"].map((thread_name) => ({ id, thread_name }));
    writeTree(capture.folder, { "session_index.jsonl": toLines(names) });
    expect(await capture.sessions.find(id)).toMatchObject({ title: "cart work", tokens: 13050 });
  });

  test("version 0.77 has its prompts, plan, patch, test runs and commit read from the older rows", async () => {
    const session = await withCapture("codex-0.77", ".codex").read("rollout");
    expect(directionsOf(session)).toEqual(["Fix the cart", "ok", "ok"]);
    expect(session.tasks.map(({ subject }) => subject)).toEqual(["Fix cart", "Add SAVE10"]);
    expect(editedPaths(session)).toEqual(["/home/dev/shop/fixed.js"]);
    expect(testResults(session).map(([, passed]) => passed)).toEqual([false, true]);
    expect(session.commits).toMatchObject([{ subject: "Fix cart" }]);
    expect(session.context).toMatchObject({ tokens: 8050, window: 258400 });
  });
});

describe("rewinds", () => {
  function readChain(...files) {
    const scratch = createScratch();
    const paths = files.map(({ base, from = 0, prompts }, index) => {
      const name = `.codex/sessions/2026/12/2${index}/rollout-2026-12-2${index}T04-00-00-${id(1)}${index ? `_${id(index + 1)}` : ""}.jsonl`;
      const history_base = base && { thread_id: id(base), end_ordinal_exclusive: from };
      const rows = [header({ history_base }), ...prompts.map(said)];
      writeTree(scratch.home, { [name]: toLines(rows.map((each, at) => ({ ...each, ordinal: from + at }))) });
      return join(scratch.home, name);
    });
    return sessionsOn(scratch).read(paths.at(-1)).then(outlineOf);
  }

  test("a chain of two is followed through the rollouts' own ids", async () => {
    expect(
      await readChain(
        { prompts: ["A", "B"] },
        { base: 1, from: 2, prompts: ["C", "D"] },
        { base: 2, from: 4, prompts: ["E"] },
      ),
    ).toEqual(["direction: A", "rewound direction: B", "direction: C", "rewound direction: D", "direction: E"]);
  });

  test("one that goes back past an earlier one retracts that one's prompts too", async () => {
    expect(
      await readChain(
        { prompts: ["A", "B", "C"] },
        { base: 1, from: 3, prompts: ["D"] },
        { base: 1, from: 2, prompts: ["E"] },
      ),
    ).toEqual(["direction: A", "rewound direction: B", "rewound direction: C", "rewound direction: D", "direction: E"]);
  });

  test("one to the very start inherits only retracted prompts", async () => {
    expect(await readChain({ prompts: ["A"] }, { prompts: ["B"] })).toEqual(["rewound direction: A", "direction: B"]);
  });

  test("files that name each other as their base do not loop", async () => {
    const files = [2, 1, 2].map((base, index) => ({ base, from: 9 * index, prompts: [`P${index}`] }));
    expect(await readChain(...files)).toContain("direction: P2");
  });

  test("an older rollback counts turns back from the last that still stands", async () => {
    const back = (num_turns) => event("thread_rolled_back", { num_turns });
    const session = await read(
      oldSaid("A"),
      oldSaid("B"),
      oldSaid("C"),
      back(1),
      oldSaid("D"),
      back(2),
      back(0),
      oldSaid("E"),
    );
    expect(directionsOf(session)).toEqual(["A", "E"]);
    expect(entriesOf(session, "direction")).toHaveLength(5);
  });
});

describe("what the user said", () => {
  const plan = item("Plan", "plan", { text: "1. Plain SQL" });

  test('"Implement the plan." is a direction where there is no plan for it to approve', async () => {
    expect(outlineOf(await read(plan, said("Shorter"), said("Implement the plan.")))).toEqual([
      "plan: undecided | 1. Plain SQL",
      "direction: Shorter",
      "direction: Implement the plan.",
    ]);
  });

  test("a plan that starts a fresh context is a plan, not the user's words", async () => {
    const session = await read(
      said("A previous agent produced the plan below to do it.\n\n1. Plain SQL"),
      event("agent_message", { message: "On it." }),
    );
    expect(outlineOf(session)).toEqual(["plan: approved | 1. Plain SQL", "message: On it."]);
  });

  test("the editor's context is dropped, an image is marked, and a typed heading stays", async () => {
    const typed = "Quote this:\n## My request for Codex:\nall of it";
    const wrapped = "# Context from my IDE setup:\n\n## Open tabs:\n- a.js\n\n## My request for Codex:\nFix it\n";
    const session = await read(oldSaid(wrapped, { images: ["data:"] }), oldSaid(typed));
    expect(directionsOf(session)).toEqual(["Fix it [Image]", typed]);
  });

  test("a message in two layouts counts once, and one typed twice counts twice", async () => {
    expect(directionsOf(await read(said("Go"), oldSaid("Go"), oldSaid("ok"), oldSaid("ok")))).toEqual([
      "Go",
      "ok",
      "ok",
    ]);
  });

  test("a goal and a review's instructions are directions, and calling Handoff is not", async () => {
    const goal = (status) => event("thread_goal_updated", { goal: { objective: "ship it", status } });
    const review = item("EnteredReviewMode", "r", { target: { type: "custom", instructions: "mind rounding" } });
    expect(outlineOf(await read(goal("active"), goal("paused"), review, said("$handoff before lunch")))).toEqual([
      "direction: /goal ship it",
      "direction: /review mind rounding",
      "command: $handoff before lunch",
    ]);
  });

  test("a note alone is an answer, and a skipped question is left where it was asked", async () => {
    const questions = ["a", "b"].map((key) => ({ id: key, question: `${key}?` }));
    const answers = JSON.stringify({ answers: { a: { answers: ["user_note: neither"] }, b: { answers: [] } } });
    const session = await read(
      said("Plan"),
      call("q", "request_user_input", { questions }),
      output("q", answers),
      said("Go"),
    );
    expect(outlineOf(session)).toEqual(["direction: Plan", "answer: a? | neither", "unanswered: b?", "direction: Go"]);
  });

  test("a reply wrapper that holds no answers stays as it was typed", async () => {
    const typed = "<send_user_message_question_reply>what is this?</send_user_message_question_reply>";
    expect(directionsOf(await read(said(typed)))).toEqual([typed]);
  });

  test("the first releases' bare rows are read, with the folder from the first message", async () => {
    const message = (role, text) => ({ type: "message", role, content: [{ type: "input_text", text }] });
    const session = await readRecords([
      { id: id(1), timestamp: "2025-08-01T00:00:00.000Z", instructions: null },
      message("user", "<environment_context>\nCurrent working directory: /shop\n</environment_context>"),
      { record_type: "state" },
      message("user", "Fix it"),
      message("assistant", "Fixed."),
    ]);
    expect(session).toMatchObject({ agent: "codex", cwd: "/shop" });
    expect(outlineOf(session)).toEqual(["direction: Fix it", "message: Fixed."]);
  });

  test("work with no message in a known shape means a newer format", async () => {
    const reading = read(item("HumanTurn", "h", { text: "Fix it" }), call("c", "exec", "1"));
    await expect(reading).rejects.toMatchObject({ failure: { code: "newer-transcript" } });
  });
});

describe("tool calls in files that have no items for them", () => {
  const PATCH = "*** Begin Patch\n*** Update File: a.js\n*** Move to: b.js\n*** End Patch";

  test("a patch counts only when it applied, and a refusal is a rejection", async () => {
    const session = await read(
      oldSaid("Go"),
      ...[call("1", "apply_patch", PATCH), output("1", "apply_patch verification failed")],
      ...[call("2", "shell", { command: ["rm", "-r", "my tests"] }), output("2", "exec command rejected by user")],
      call("3", "shell", { command: ["apply_patch", PATCH], workdir: "/shop/src" }),
      output("3", "Success. Updated the following files:\nM b.js"),
    );
    expect(editedPaths(session)).toEqual(["/shop/src/a.js", "/shop/src/b.js"]);
    expect(outlineOf(session)).toContain('rejection: exec_command | rm -r "my tests"');
  });

  test("a test run that outlives its call gets the exit code of the poll that ends it", async () => {
    const session = await read(
      oldSaid("Go"),
      ...[call("1", "exec_command", { cmd: "npm test" }), output("1", "Process running with session ID 7\nOutput:\n")],
      ...[call("2", "write_stdin", { session_id: 7 }), output("2", "Process exited with code 1\nOutput:\n")],
    );
    expect(testResults(session)).toEqual([["npm test", false]]);
  });

  test("a script's commands get the results that it printed", async () => {
    const script = 'text(await tools.exec_command({cmd: "ls"})); text(await tools.exec_command({cmd: "npm test"}))';
    const printed = ["Script completed\n", '{"exit_code":0}', '{"exit_code":1}'].map((text) => ({ text }));
    expect(testResults(await read(oldSaid("Go"), call("1", "exec", script), output("1", printed)))).toEqual([
      ["npm test", false],
    ]);
  });
});

describe("code mode", () => {
  test("a plan is found through constants, templates and nesting, but not in a comment or a string", () => {
    const script = `
      // tools.update_plan({plan: []})
      const step = \`Fix it\`, plan = [{ step, "status": 'pending' }];
      await Promise.all([tools["update_plan"]({ plan }), text("tools.update_plan({})")]);`;
    expect(callsInScript(script)).toEqual([
      { name: "update_plan", argument: { plan: [{ step: "Fix it", status: "pending" }] } },
    ]);
  });

  test("a script is never run, and a plan that only running it would give changes nothing", async () => {
    const session = await read(
      said("Go"),
      call("1", "exec", 'tools.update_plan({plan: [{step: "A", status: "pending"}]})'),
      call("2", "exec", 'tools.update_plan({plan: [{step: (globalThis.ran = "B"), status: "pending"}]})'),
    );
    expect(session.tasks).toMatchObject([{ subject: "A", status: "pending" }]);
    expect(globalThis).not.toHaveProperty("ran");
  });

  test("any JSON argument is read back as it was written", () => {
    fc.assert(
      fc.property(fc.array(fc.record({ step: fc.string({ unit: "binary" }), done: fc.boolean() })), (plan) => {
        expect(callsInScript(`await tools.update_plan(${JSON.stringify({ plan })})`)[0].argument).toEqual({ plan });
      }),
    );
  });

  test("a script that is broken or nested without end has no calls", () => {
    expect(callsInScript("tools.update_plan({")).toEqual([]);
    expect(callsInScript(`tools.update_plan(${"[".repeat(100_000)}`)).toEqual([]);
  });
});
