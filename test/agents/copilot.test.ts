import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { replaySql } from "../../src/agents/copilot/sql-todos";
import { CAPTURED_PROJECT, editedPaths, outlineOf, testResults, withCapture } from "../support/captures";
import { directionsOf, readContent, readRecords } from "../support/sessions";

const timestamp = "2026-12-25T04:00:00.000Z";
const said = (content, fields = {}) => ["user.message", { content, ...fields }];
const tool = (toolName, input, outcome) => [
  ["tool.execution_start", { toolCallId: "c", toolName, arguments: input }],
  [
    "tool.execution_complete",
    { toolCallId: "c", success: true, ...(typeof outcome === "string" ? { result: { content: outcome } } : outcome) },
  ],
];

function read(...events) {
  const start = ["session.start", { sessionId: "s", context: { cwd: "/shop" } }];
  return readRecords([start, ...events].map(([type, data], index) => ({ type, data, id: `e${index}`, timestamp })));
}

describe("captured from Copilot CLI", () => {
  test("a subagent's edits count and its prompt does not, and a background test gets its result", async () => {
    const capture = withCapture("copilot", ".copilot");
    const session = await capture.read("3104d681");
    expect(directionsOf(session)).toEqual(["Fix the cart", "/check the rounding"]);
    expect(editedPaths(session)).toEqual(["/home/dev/shop/fixed.js", "/home/dev/shop/docs.md"]);
    expect(testResults(session)).toEqual([["node slow.test.js", true]]);
    expect(session.tasks.map(({ status }) => status)).toEqual(["completed", "pending"]);
    expect(session.context).toMatchObject({ tokens: 9050, window: 64000 });
    expect(await capture.sessions.list([CAPTURED_PROJECT])).toHaveLength(2);
  });

  test("the reason of a hook that kept the agent going is not the user's", async () => {
    expect(directionsOf(await withCapture("copilot", ".copilot").read("3b6896d4"))).toEqual(["Hello"]);
  });
});

describe("events", () => {
  test("messages from skills and autopilot are not the user's", async () => {
    const session = await read(
      said("Go"),
      said("body", { source: "skill-pdf" }),
      said("Go on", { isAutopilotContinuation: true }),
    );
    expect(directionsOf(session)).toEqual(["Go"]);
  });

  test("each field of a form is an answer, and words given with an approval are a direction", async () => {
    const response = (fields) => ["human_response.recorded", { response: fields }];
    const requestedSchema = { properties: { kinds: { title: "Kinds" }, stack: {} } };
    const session = await read(
      response({
        responseKind: "ask_user",
        message: "Codes?",
        requestedSchema,
        content: { kinds: ["A", "B"], stack: false },
      }),
      response({
        responseKind: "exit_plan_mode",
        summary: "short",
        planContent: "whole",
        approved: true,
        feedback: "no ORM",
      }),
    );
    expect(outlineOf(session)).toEqual([
      "answer: Codes?\nKinds | A+B",
      "answer: Codes?\nstack | false",
      "plan: approved | whole",
      "direction: no ORM",
    ]);
  });

  test("older versions have answers, rejections, todos, edits and exit codes read from tool results", async () => {
    const session = await read(
      said("Go"),
      ...tool("ask_user", { question: "Where?" }, "User selected: SQLite"),
      ...tool(
        "bash",
        { command: "rm -r test" },
        { success: false, error: { message: "The user rejected this tool call. User feedback: never" } },
      ),
      ...tool("update_todo", { todos: "- [x] Fix\n- [ ] Ship" }, ""),
      ...tool("str_replace_editor", { command: "view", path: "/shop/seen.js" }, ""),
      ...tool("apply_patch", "*** Begin Patch\n*** Add File: a.js\n+1\n*** End Patch", ""),
      ...tool("create", { path: "/home/.copilot/session-state/e9099094-6790-4f2d-8a04-3228e3dcfe6a/plan.md" }, ""),
      ...tool("bash", { command: "npm test" }, "FAIL\n<exited with exit code 1>"),
    );
    expect(outlineOf(session).slice(1)).toEqual([
      "answer: Where? | SQLite",
      "rejection: bash | rm -r test | never",
      "tasks: Fix=completed | Ship=pending",
      "run:",
    ]);
    expect(editedPaths(session)).toEqual(["/shop/a.js"]);
    expect(testResults(session)).toEqual([["npm test", false]]);
  });

  test("a rewind retracts from its event on, and a compaction that failed is none", async () => {
    const failed = ["session.compaction_complete", { success: false }];
    const session = await read(
      said("A"),
      said("B"),
      ["session.snapshot_rewind", { upToEventId: "e2" }],
      failed,
      said("C"),
    );
    expect(outlineOf(session)).toEqual(["direction: A", "rewound direction: B", "direction: C"]);
  });

  test("the first releases' timeline is read", async () => {
    const timeline = [
      { type: "info", text: "Folder /shop has been added to trusted folders." },
      { type: "user", text: "Fix it" },
      {
        type: "tool_call_completed",
        name: "str_replace_editor",
        arguments: { command: "create", path: "/shop/a.js" },
        result: { type: "success" },
      },
      { type: "copilot", text: "Fixed." },
    ].map((entry, index) => ({ ...entry, id: `e${index}`, callId: "c", timestamp }));
    const session = await readContent(
      JSON.stringify({ sessionId: "s", chatMessages: [], timeline }, null, 2),
      "session_s.json",
    );
    expect(session).toMatchObject({ id: "s", agent: "copilot", cwd: "/shop", edits: [{ path: "/shop/a.js" }] });
    expect(outlineOf(session)).toEqual(["direction: Fix it", "message: Fixed."]);
  });
});

describe("SQL todos", () => {
  const tasksChangedBy = (sql, todos) => replaySql(sql, todos).changes;
  const BEFORE = [
    { id: "db-a", title: "A", status: "in_progress" },
    { id: "db-b", title: "B", status: "pending" },
    { id: "ui", title: "C", status: "done" },
  ];

  test.each([
    ["UPDATE todos SET status = 'done' WHERE id IN ('db-a', 'db-b')", "db-a:A:completed db-b:B:completed"],
    [
      "update todos set status=\"done\" where id like 'db-%' and (status != 'pending' or title = 'Z')",
      "db-a:A:completed",
    ],
    [
      "UPDATE todos SET status = CASE id WHEN 'db-a' THEN 'done' WHEN 'db-b' THEN 'in_progress' ELSE status END",
      "db-a:A:completed db-b:B:in_progress",
    ],
    [
      "UPDATE todos SET status = 'blocked', title = title || '!' WHERE status NOT IN ('done', 'pending')",
      "db-a:A!:pending",
    ],
    [
      "DELETE FROM todos WHERE status = 'done'; -- tidy; up\nINSERT INTO todos VALUES ('n', 'N', '', 'pending')",
      "ui:C:deleted n:N:pending",
    ],
    ["INSERT OR IGNORE INTO todos (id, title) VALUES ('ui', 'X'), ('n', 'N')", "n:N:pending"],
    ["INSERT OR REPLACE INTO todos (id, title) VALUES ('ui', 'X')", "ui:X:pending"],
    [
      "INSERT INTO todos (id, title) VALUES ('ui', 'X') ON CONFLICT(id) DO UPDATE SET title = excluded.title",
      "ui:X:completed",
    ],
    ["INSERT INTO todo_deps VALUES ('ui', 'db-a'); SELECT * FROM todos", ""],
    ["DELETE FROM todos WHERE id IN (SELECT todo_id FROM todo_deps)", ""],
    ["DELETE FROM todos WHERE status = 'done' AND rowid > 5", ""],
  ])("%s", (sql, expected) => {
    expect(
      tasksChangedBy(sql, BEFORE)
        .map(({ id, subject, status }) => `${id}:${subject}:${status}`)
        .join(" "),
    ).toBe(expected);
  });

  test("a blocked todo is not among those that are pending", () => {
    const todos = ["blocked", "pending"].map((status) => ({ id: status, title: status, status }));
    expect(tasksChangedBy("UPDATE todos SET status='done' WHERE status='pending'", todos)).toEqual([
      { id: "pending", subject: "pending", status: "completed" },
    ]);
  });

  test("any title is read back as it was quoted", () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(..."a';\"-/*(),\n日") }), (title) => {
        const sql = `INSERT INTO todos (title, id) VALUES ('${title.replaceAll("'", "''")}', 'x');`;
        expect(tasksChangedBy(sql, [])).toEqual([{ id: "x", subject: title, status: "pending" }]);
      }),
    );
  });

  test("no run of SQL words throws", () => {
    const words =
      "update todos set|delete from todos|insert into todos|values|where|case|when|id|=|(|)|,|'|;|not|in|on conflict";
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...words.split("|"))), (sql) => {
        expect(tasksChangedBy(sql.join(" "), BEFORE)).toBeInstanceOf(Array);
      }),
    );
  });
});
