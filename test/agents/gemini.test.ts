import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { GATE_REMINDER } from "../../src/sessions/words/typed-text";
import { CAPTURED_PROJECT, editedPaths, outlineOf, testResults, withCapture } from "../support/captures";
import { createScratch, writeTree } from "../support/scratch";
import { directionsOf, readRecords, sessionsOn } from "../support/sessions";

const timestamp = "2026-12-25T04:00:00.000Z";
const HEADER = { sessionId: "abcdef12-0000", projectHash: "0" };
const SET = { $set: { lastUpdated: timestamp } };
const user = (id, text, fields = {}) => ({ id, timestamp, type: "user", content: [{ text }], ...fields });
const model = (id, content, fields = {}) => ({ id, timestamp, type: "gemini", content, model: "m", ...fields });
const copiedReply = (id, text) => ({ id, timestamp, type: "gemini", content: [{ text }] });
const turn = (text, id = text) => [user(id, text), SET, model(`reply ${id}`, "Done."), SET];
const tool = (name, args, status, response) =>
  model(name, "", { toolCalls: [{ id: name, name, args, status, result: [{ functionResponse: { response } }] }] });
const read = (...records) => readRecords([HEADER, ...records.flat()]);

describe("captured from Gemini CLI", () => {
  test("resumes, a custom command, a subagent and Handoff's own reminder leave just what was typed", async () => {
    const capture = withCapture("gemini", ".gemini");
    const path = capture.transcript("session-");
    writeFileSync(path, readFileSync(path, "utf8").replaceAll("HOOK REASON", GATE_REMINDER));
    const session = await capture.read("session-");
    expect(directionsOf(session)).toEqual(["Fix the cart", "/check the rounding", "ok", "ok"]);
    expect(editedPaths(session)).toEqual(["/home/dev/shop/fixed.js", "/home/dev/shop/docs.md"]);
    expect(testResults(session)).toEqual([["node cart.test.js", true]]);
    expect(session.commits).toMatchObject([{ subject: "Fix cart" }]);
    expect(await capture.sessions.list([CAPTURED_PROJECT])).toMatchObject([{ title: "Fix the cart", tokens: 13050 }]);
  });

  test("another tool's hook that blocks a turn directs nothing, though the same words do when typed", async () => {
    const session = await withCapture("gemini-hooks", ".gemini").read("session-");
    expect(directionsOf(session)).toEqual(["Explain the cart", "Fix the cart", "Run the tests first.", "ok"]);
  });
});

describe("rewritten history", () => {
  const compress = (summary, ...copies) => [
    user("summary", summary),
    copiedReply("thanks", "Got it. Thanks for the additional context!"),
    ...copies.flatMap((text) => [user(`copy ${text}`, text), copiedReply(`copy reply ${text}`, "Done.")]),
    { $patch: { removeIds: ["A", "B"] } },
    SET,
  ];

  test("a summary is no prompt whatever it starts with, and a prompt typed again after it is kept", async () => {
    const session = await read(turn("A"), turn("B"), compress("Here is the state.", "B"), turn("B", "again"));
    expect(directionsOf(session)).toEqual(["A", "B", "B"]);
    expect(session.context.compactions).toHaveLength(1);
  });

  test("copies that come with no summary are skipped too", async () => {
    const copies = [user("copy A", "A"), copiedReply("copy reply", "Done."), { $patch: { removeIds: ["A"] } }];
    expect(outlineOf(await read(turn("A"), copies))).toEqual(["direction: A", "message: Done."]);
  });

  test("a rewind retracts its turn and all after it", async () => {
    const session = await read(turn("A"), turn("B"), turn("C"), { $rewindTo: "B" }, turn("D"));
    expect(directionsOf(session)).toEqual(["A", "D"]);
    expect(outlineOf(session)).toContain("rewound direction: C");
  });

  test("a rewind to a copy retracts the original", async () => {
    const session = await read(turn("A"), turn("B"), compress("<state_snapshot/>", "B"), { $rewindTo: "copy B" });
    expect(directionsOf(session)).toEqual(["A"]);
  });

  test.each([
    ["cancelled", [{ id: "i", type: "info", content: "Request cancelled." }, SET]],
    ["refused for lack of quota", []],
  ])("a prompt that the client drops because it was %s still stands", async (_, between) => {
    const session = await read(turn("A"), user("B", "B"), SET, between, { $rewindTo: "B" }, SET);
    expect(directionsOf(session)).toEqual(["A", "B"]);
  });

  test("a whole list of messages set again adds nothing twice", async () => {
    const session = await read(turn("A"), { $set: { messages: [user("A", "A"), user("B", "B")] } });
    expect(directionsOf(session)).toEqual(["A", "B"]);
  });
});

describe("messages in the user's name", () => {
  test("a hint is typed mid-turn, `!` is shell input, and a hook's context is dropped", async () => {
    const hint = { text: "User steering update:\n<user_input>\nuse cents\n</user_input>\nInternal instruction: …" };
    const session = await read(
      [user("1", "", { content: [{ text: "Go" }, { text: "<hook_context>x</hook_context>" }] }), SET],
      [user("2", "", { content: [hint, { functionResponse: {} }] }), SET],
      [user("3", "I ran the following shell command:\n```sh\necho \\`ls\\`\n```\n\nThis produced …"), SET],
    );
    expect(outlineOf(session)).toEqual(["direction: Go", "direction: use cents", "shell: echo `ls`"]);
    expect(session.entries[1].via).toBe("mid-turn");
  });

  test("a hint is logged once, without its wrapper, when hooks add to it and then block the turn", async () => {
    const request = [{ text: "User hints:\n<user_input>\nuse cents\n</user_input>" }, { functionResponse: {} }];
    const session = await read(
      user("1", "", { content: [...request, { text: "<hook_context>x</hook_context>" }], displayContent: request }),
      SET,
      user("2", "Not yet", { displayContent: request }),
    );
    expect(directionsOf(session)).toEqual(["use cents"]);
  });

  test("a prompt is kept where a hook's context shares its part, and so is the tag where it was typed", async () => {
    const wrapped = "<hook_context>x</hook_context>\n\nGo\n\n<hook_context>y</hook_context>";
    const typed = "What is <hook_context>x</hook_context>";
    const session = await read(user("1", wrapped, { displayContent: [{ text: wrapped }] }), SET, user("2", typed));
    expect(directionsOf(session)).toEqual(["Go", typed]);
  });

  test("a hook's reason under the display text of a prompt does not repeat the prompt", async () => {
    const shown = { displayContent: [{ text: "/check it" }] };
    const session = await read(
      user("1", "Check it well", shown),
      SET,
      user("2", "Not yet", shown),
      SET,
      user("3", "Check it well", shown),
    );
    expect(directionsOf(session)).toEqual(["/check it", "/check it"]);
  });
});

describe("tool calls", () => {
  test("a call that was stopped is no rejection, and a dismissed question is unanswered", async () => {
    const session = await read(
      user("A", "A"),
      tool("run_shell_command", { command: "npm test" }, "cancelled", {
        error: "[Operation Cancelled] Reason: User cancelled operation",
      }),
      tool("ask_user", { questions: [{ question: "Why?" }] }, "success", { output: "User dismissed ask_user dialog" }),
      tool("replace", { file_path: "/shop/a.js" }, "error", { error: "not found" }),
    );
    expect(outlineOf(session)).toEqual(["direction: A", "unanswered: Why?"]);
    expect([testResults(session), session.edits]).toEqual([[], []]);
  });

  test("feedback on a plan keeps all of its paragraphs", async () => {
    const output = "Plan rejected. User feedback: No ORM.\n\nAnd no cache.\n\nThe plan is stored at: /p.md\nRevise it.";
    const session = await read(
      user("A", "A"),
      tool("write_file", { file_path: "/plans/p.md", content: "v1" }, "success", {}),
      tool("exit_plan_mode", { plan_path: "/plans/p.md" }, "success", { output }),
    );
    expect(session.entries.at(-1)).toMatchObject({ target: "v1", instruction: "No ORM.\n\nAnd no cache." });
  });
});

test("older documents are found by the hash of the project, and one session's files are read as one", async () => {
  const scratch = createScratch();
  const projectHash = createHash("sha256").update(scratch.project).digest("hex");
  const document = (minute, text) => ({
    [`.gemini/tmp/${projectHash}/chats/session-2025-10-01T10-0${minute}-abcdef12.json`]: JSON.stringify(
      {
        ...HEADER,
        projectHash,
        lastUpdated: `2025-10-01T10:0${minute}:00.000Z`,
        messages: [user(text, "", { content: text }), model(`${text}!`, "Done.")],
      },
      null,
      2,
    ),
  });
  writeTree(scratch.home, { ...document(1, "Before compress"), ...document(2, "After compress") });
  const sessions = sessionsOn(scratch);
  const listed = await sessions.list([scratch.project]);
  expect(listed).toMatchObject([{ id: HEADER.sessionId, agent: "gemini" }]);
  expect(directionsOf(await sessions.read(listed[0].path))).toEqual(["Before compress", "After compress"]);
});
