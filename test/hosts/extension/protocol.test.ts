import { expect, test } from "vitest";
import { fromEditorPage } from "../../../src/hosts/protocol/editor";

test("a well-formed change from the page is accepted", () => {
  const message = { kind: "typing", update: { changes: [3, [1, "a", "b"], [2]], seen: 0 } };
  expect(fromEditorPage.parse(message)).toEqual(message);
});

test.each([
  ["a command that is not the editor's own", { kind: "command", command: "setUpAgents" }],
  ["a change with a negative length", { kind: "action", update: { changes: [-1], seen: 0 } }],
  ["a change that inserts no text", { kind: "action", update: { changes: [[0, 7]], seen: 0 } }],
  ["a side task whose id is a path", { kind: "side-task", ids: ["../d1"] }],
  ["an unknown kind", { kind: "write-file" }],
  ["no object", "ready"],
])("a message with %s is refused", (_, message) => {
  expect(fromEditorPage.safeParse(message).success).toBe(false);
});
