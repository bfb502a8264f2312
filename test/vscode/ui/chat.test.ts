import { join } from "node:path";
import { expect, test } from "vitest";
import { editedPaths, outlineOf, testResults } from "../../support/captures";
import { directionsOf, sessionsOn } from "../../support/sessions";
import { until, useEditor } from "../../support/vscode";
import { registerParticipant } from "../../support/vscode/chat-participant";

/** The desktop editor stores chats once a minute. */
const STORED_WITHIN_MS = 90_000;

// An editor of its own, as a chat outlives its test and would be listed in every later project.
const editor = useEditor({});
const answered = () => editor.host((_, __, { state }) => state.answered);

async function send(query, meanwhile = () => undefined) {
  const before = await answered();
  await editor.start("workbench.action.chat.open", { query, modelSelector: { vendor: "scripted" } });
  await meanwhile();
  await expect.poll(answered).toBe(before + 1);
}

/** The project's chat, once the editor has stored this prompt. */
function storedWith(prompt, scratch, userFolder) {
  const sessions = sessionsOn(scratch, { extraFolders: [userFolder] });
  const read = async () => {
    const [listed] = await sessions.list([scratch.project]);
    const session = listed && (await sessions.read(listed.path));
    return session && directionsOf(session).includes(prompt) ? session : undefined;
  };
  return until(read, `"${prompt}" to be stored`, STORED_WITHIN_MS);
}

test(
  "a real chat is read, saved, and resumed into a new chat that waits for the user",
  { timeout: 300_000 },
  async () => {
    const scratch = await editor.openProject((scratch) => scratch.commit({ "src/cart.js": "export {};\n" }));
    const userFolder = join(await editor.host((_, __, { context }) => context.storageUri.fsPath), "..", "..", "..");
    await editor.host(registerParticipant, scratch.project);

    await send("Add discount codes to the cart.\nKeep prices in integer cents — never floats.");
    await send("Ask me what you need", () =>
      editor.page.locator(".chat-question-list-item", { hasText: "SQLite" }).click(),
    );
    await send("ABANDONED: use floats");
    await storedWith("ABANDONED: use floats", scratch, userFolder);
    await editor.execute("workbench.action.chat.undoEdit");
    await editor.page.locator(".interactive-request", { hasText: "ABANDONED" }).waitFor({ state: "hidden" });
    await send("Use integers");

    const session = await storedWith("Use integers", scratch, userFolder);
    expect(outlineOf(session).filter((line) => !/^run:|message: Done\.$/.test(line))).toEqual([
      "direction: Add discount codes to the cart.\nKeep prices in integer cents — never floats.",
      "message: Looking at `cart.js` first.",
      "tasks: Fix quantity bug=in_progress | Add SAVE10=pending",
      "rejection: run_in_terminal | rm -r test",
      "direction: Ask me what you need",
      // If the editor stores the chat between the question and the click, it never stores the answer.
      expect.stringMatching(/^answer: Where should codes be stored\? \| SQLite$|^unanswered: Where should/),
      "rewound direction: ABANDONED: use floats",
      "direction: Use integers",
    ]);
    expect(editedPaths(session)).toEqual([join(scratch.project, "src", "cart.js")]);
    expect(testResults(session)).toEqual([["npm test", false]]);

    await editor.execute("chatEditing.acceptAllFiles");
    await editor.execute("handoff.save");
    expect(scratch.read(".claude/HANDOFF.md")).toContain("Keep prices in integer cents");
    await editor.execute("notifications.clearAll");
    await editor.execute("handoff.resume");
    const view = await editor.webview(".confirm");
    await view.getByRole("combobox", { name: "Continue in" }).click();
    await view.getByRole("option", { name: "VS Code Chat" }).click();
    await view.getByRole("button", { name: "Resume", exact: true }).click();
    await editor.page
      .locator(".chat-input-container .view-lines", { hasText: /Read\sthe\shandoff\sbriefing/ })
      .waitFor();
    await editor.page.locator(".chat-attached-context", { hasText: "briefing.md" }).waitFor();
    expect(await answered()).toBe(4);
  },
);
