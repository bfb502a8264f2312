import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { pathOfUri } from "../../src/sessions/editor-files";
import { outlineOf } from "../support/captures";
import { createScratch, writeTree } from "../support/scratch";
import { directionsOf, readContent, readRecords, sessionsOn, toLines } from "../support/sessions";

const request = (text, fields = {}) => ({
  requestId: text,
  timestamp: 1798171200000,
  message: { text },
  response: [],
  ...fields,
});
const chat = (...requests) => ({ version: 3, sessionId: "s", requests });
const read = (requests, ...mutations) => readRecords([{ kind: 0, v: chat(...requests) }, ...mutations]);

describe("the mutation log", () => {
  test("a response is cut and appended to, and the title is set and deleted", async () => {
    const k = ["requests", 0, "response"];
    const session = await read(
      [request("A")],
      { kind: 2, k, v: [{ value: "One. " }, { value: "Tw" }] },
      { kind: 2, k, i: 1, v: [{ value: "Two." }] },
      { kind: 1, k: ["customTitle"], v: "Named" },
      { kind: 3, k: ["customTitle"] },
    );
    expect(outlineOf(session)).toEqual(["direction: A", "message: One. Two."]);
  });

  test("a request that is cut or undone is retracted, and one that comes back is not", async () => {
    const undo = (index) => ["requests", index, "shouldBeRemovedOnSend"];
    const session = await read(
      [request("A"), request("B"), request("C")],
      { kind: 2, k: ["requests"], i: 1, v: [request("C"), request("D")] },
      { kind: 1, k: undo(1), v: { requestId: "C" } },
      { kind: 1, k: undo(2), v: { requestId: "D" } },
      { kind: 3, k: undo(1) },
    );
    expect(directionsOf(session)).toEqual(["A", "C"]);
    expect(outlineOf(session)).toEqual(expect.arrayContaining(["rewound direction: B", "rewound direction: D"]));
  });

  test("what is queued, half typed or sent by a button is no direction", async () => {
    const session = await read(
      [request("A"), request('Continue: "Continue to iterate?"', { confirmation: "Continue" })],
      { kind: 2, k: ["pendingRequests"], v: [{ request: request("queued") }] },
      { kind: 1, k: ["inputState", "inputText"], v: "half typed" },
    );
    expect(directionsOf(session)).toEqual(["A"]);
  });

  test("a path through a prototype or past the end changes nothing", async () => {
    const paths = [
      ["__proto__", "x"],
      ["requests", "__proto__", "x"],
      ["requests", 0, "__proto__", "x"],
      ["requests", 1e9, "message"],
    ];
    const session = await read([request("A")], ...paths.flatMap((k) => [1, 2, 3].map((kind) => ({ kind, k, v: [1] }))));
    expect(outlineOf(session)).toEqual(["direction: A"]);
    expect([{}.x, [].x]).toEqual([undefined, undefined]);
  });
});

describe("questions", () => {
  const options = [{ label: "SQLite - Robust", value: "SQLite" }];
  const asked = (data, fields = {}) =>
    request("A", {
      response: [
        { kind: "questionCarousel", questions: [{ id: "q", title: "Storage", message: "Where?", options }], data },
      ],
      ...fields,
    });
  const ANSWERED = { q: { selectedValues: ["SQLite"], freeformValue: "in WAL mode" } };

  test("an answer is what was chosen and typed, unless autopilot gave it", async () => {
    expect(outlineOf(await read([asked(ANSWERED)]))).toContain("answer: Where? | SQLite+in WAL mode");
    const autopilot = asked(ANSWERED, { modeInfo: { permissionLevel: "autopilot" } });
    expect(outlineOf(await read([autopilot]))).toContain("unanswered: Where?");
  });

  test("an answer that came after its question was stored is taken from the tool's result", async () => {
    const input = JSON.stringify({ questions: [{ header: "Storage", question: "Where?" }] });
    const value = JSON.stringify({ answers: { Storage: { selected: ["SQLite"], freeText: null } } });
    const metadata = {
      toolCallRounds: [{ toolCalls: [{ id: "c", name: "vscode_askQuestions", arguments: input }] }],
      toolCallResults: { c: { content: [{ value }] } },
    };
    const session = await read([asked(undefined)], { kind: 1, k: ["requests", 0, "result"], v: { metadata } });
    expect(outlineOf(session)).toEqual(["direction: A", "answer: Where? | SQLite"]);
  });
});

test("an older document has its undone edits, cancellation, summary and tokens read", async () => {
  const document = chat(
    request("A", {
      response: "Done.",
      result: { metadata: { summary: { text: "…" } }, usage: { promptTokens: 900, completionTokens: 100 } },
    }),
    request("B", {
      message: "B",
      isCanceled: true,
      editedFileEvents: [{ uri: { scheme: "file", path: "/shop/a.js" }, eventKind: 2 }],
    }),
  );
  const session = await readContent(JSON.stringify(document, null, 2), "s.json");
  expect(outlineOf(session)).toEqual([
    "direction: A",
    "message: Done.",
    "compaction:",
    "summary: …",
    "rejection: edit | /shop/a.js",
    "direction: B",
    "interruption:",
  ]);
  expect(session.context.tokens).toBe(1000);
});

test("chats are listed by their workspace's folders, the log before its older twin, and none that is empty", async () => {
  const scratch = createScratch();
  const user = join(scratch.folder, "User");
  const workspace = join(scratch.folder, "all.code-workspace");
  const log = (sessionId, ...requests) => toLines([{ kind: 0, v: { ...chat(...requests), sessionId } }]);
  writeTree(scratch.folder, {
    "all.code-workspace": '{ "folders": [{ "path": "other" }, { "path": "shop" },] } // two',
  });
  writeTree(join(user, "workspaceStorage"), {
    "one/workspace.json": JSON.stringify({ folder: pathToFileURL(scratch.project) }),
    "one/chatSessions/s.json": JSON.stringify(chat(request("Older"))),
    "one/chatSessions/s.jsonl": log("s", request("Newer")),
    "one/chatSessions/e.jsonl": log("e"),
    "two/workspace.json": JSON.stringify({ workspace: pathToFileURL(workspace) }),
    "two/chatSessions/m.jsonl": log("m", request("In a workspace")),
  });
  const listed = await sessionsOn(scratch, { extraFolders: [user] }).list([scratch.project]);
  expect(listed.map(({ title }) => title).sort()).toEqual(["In a workspace", "Newer"]);
});

test.each([
  ["file:///c%3A/My%20Shop", "c:\\My Shop"],
  ["file://server/share/a", "\\\\server\\share\\a"],
  ["vscode-remote://wsl%2Bubuntu/home/dev/shop", "/home/dev/shop"],
  [{ scheme: "untitled", path: "Untitled-1" }, undefined],
  ["file:///%", undefined],
])("the URI %j is the path %s", (uri, path) => {
  expect(pathOfUri(uri)).toBe(path);
});
