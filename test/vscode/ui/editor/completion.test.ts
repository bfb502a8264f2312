import { expect, test } from "vitest";
import { openHandoff } from "../../../support/editor-page";
import { asReply, COMPLETED, DRAFT, SESSION } from "../../../support/shop-handoff";
import { useEditor } from "../../../support/vscode";
import { pasted } from "../../../support/vscode/clipboard";

const editor = useEditor();

/** Registers a model that gives these replies in turn. `{ error }` is one of VS Code's language model errors. */
async function registerModel(replies) {
  await editor.host((vscode, replies, { state, subscriptions }) => {
    state.requests = [];
    const model = { id: "m", name: "Scripted", family: "m", version: "1", maxInputTokens: 9000, maxOutputTokens: 9000 };
    const provider = {
      provideLanguageModelChatInformation: () => [{ ...model, capabilities: {} }],
      provideTokenCount: async (_, text) => Math.ceil(text.length / 4),
      async provideLanguageModelChatResponse(_, [message], __, progress) {
        const reply = replies[state.requests.push(message.content[0].value) - 1];
        if (reply.error) throw vscode.LanguageModelError[reply.error]();
        for (const piece of reply.split(/(?<=\n)/)) progress.report(new vscode.LanguageModelTextPart(piece));
      },
    };
    subscriptions.push(vscode.lm.registerLanguageModelChatProvider("scripted", provider));
  }, replies);
  return () => editor.host((_, __, { state }) => state.requests);
}

const answer = (text, button) => editor.notification(text).getByRole("button", { name: button }).click();

test("with no model, the user's own agent gets a ready prompt and the unsaved draft", async () => {
  const { scratch, path, button, goToLine, keyboard } = await openHandoff(editor);
  await goToLine("case-insensitive");
  await keyboard.type(" Unsaved.");
  await button("Complete with AI").click();
  await answer("No language model is available", "Copy Prompt");
  await editor.notification("The prompt is on the clipboard").waitFor();
  const prompt = await pasted(editor);
  for (const part of [path, `LOG-${SESSION}.md`, "unreferenced-id", "three rounds"]) expect(prompt).toContain(part);
  expect(scratch.read(".claude/HANDOFF.md")).toContain("Unsaved.");
});

test("a model completes the draft from the gate's findings, and the accepted diff is one undo step", async () => {
  const requests = await registerModel([asReply(COMPLETED.replace(" [r1]", "")), asReply(COMPLETED)]);
  const page = await openHandoff(editor);
  expect(await requests()).toEqual([]);
  await page.button("Complete with AI").click();
  await editor.page.locator(".monaco-diff-editor").getByText("Discounts apply before tax").waitFor();
  await editor.screenshot("editor/proposal");

  const [first, second, third] = await requests();
  expect(first).toMatch(/## Not Yet Filed[^]*Never store prices as floats/);
  expect([second, third]).toEqual([expect.stringMatching(/unreferenced-id: .*r1/), undefined]);
  expect(await page.text()).toBe(DRAFT);

  await answer("covers what you said", "Accept");
  await expect.poll(page.text).toBe(COMPLETED);
  await page.frame.locator('[data-gate="passes"]').waitFor();
  await page.select("d1");
  await page.expectOneUndoStep(DRAFT);
});

test("words written while a proposal waits survive accepting it from the diff's title", async () => {
  await registerModel([asReply(COMPLETED)]);
  const { scratch, button, text } = await openHandoff(editor);
  await button("Complete with AI").click();
  await editor.notification("covers what you said").waitFor();
  scratch.write({ ".claude/HANDOFF.md": DRAFT.replace("half done", "almost half done") });
  await expect.poll(text).toContain("almost");
  await editor.page.getByRole("button", { name: "Accept the AI Proposal" }).click();
  await expect.poll(text).toBe(COMPLETED.replace("half done", "almost half done"));
});

test("a discarded proposal changes nothing", async () => {
  await registerModel([asReply(COMPLETED)]);
  const { button, text } = await openHandoff(editor);
  await button("Complete with AI").click();
  await answer("covers what you said", "Discard");
  await expect.poll(editor.activeTab).toMatchObject({ viewType: "handoff.editor", dirty: false });
  expect(await text()).toBe(DRAFT);
});

test.each([
  ["consent", "NoPermissions", "not allowed to use Scripted"],
  ["quota", "Blocked", "its quota has run out"],
])("with no %s, the reason is given and the user's own agent is offered", async (_, error, reason) => {
  await registerModel([{ error }]);
  const { button } = await openHandoff(editor);
  await button("Complete with AI").click();
  await answer(reason, "Start an Agent…");
  expect(await editor.quickPickRows("Where should the new session start?")).toContain("Copy to the clipboard");
});
