/**
 * For `editor.host`: registers a scripted chat participant, and the model without which the chat sends nothing.
 * A prompt that starts with "Add" makes it work, and one that starts with "Ask" makes it ask. `state.answered` counts.
 */
export async function registerParticipant(vscode, project, { state, subscriptions }) {
  const model = {
    id: "scripted",
    name: "Scripted",
    family: "scripted",
    version: "1",
    maxInputTokens: 64000,
    maxOutputTokens: 4000,
  };
  const cart = vscode.Uri.file(`${project}/src/cart.js`);
  const toolCall = (name, id, toolSpecificData, isConfirmed = true) =>
    Object.assign(new vscode.ChatToolInvocationPart(name, id), { isConfirmed, isComplete: true, toolSpecificData });
  const terminal = (original, exitCode) => ({ commandLine: { original }, language: "sh", state: { exitCode } });

  function work(stream) {
    const todoList = [
      { id: 1, title: "Fix quantity bug", status: vscode.ChatTodoStatus.InProgress },
      { id: 2, title: "Add SAVE10", status: vscode.ChatTodoStatus.NotStarted },
    ];
    stream.markdown("Looking at ");
    stream.anchor(cart);
    stream.markdown(" first.");
    stream.push(toolCall("manage_todo_list", "1", { todoList }));
    stream.push(toolCall("run_in_terminal", "2", terminal("npm test", 1)));
    stream.push(toolCall("run_in_terminal", "3", terminal("rm -r test"), false));
    stream.textEdit(cart, vscode.TextEdit.insert(new vscode.Position(0, 0), "// cents\n"));
    stream.textEdit(cart, true);
  }

  function ask(stream) {
    const options = ["JSON file", "SQLite"].map((label) => ({ id: label, label, value: label }));
    const { SingleSelect } = vscode.ChatQuestionType;
    return stream.questionCarousel(
      [new vscode.ChatQuestion("storage", SingleSelect, "Where should codes be stored?", { options })],
      true,
    );
  }

  state.answered = 0;
  subscriptions.push(
    vscode.lm.registerLanguageModelChatProvider("scripted", {
      provideLanguageModelChatInformation: () => [
        { ...model, capabilities: { toolCalling: true }, isDefault: true, isUserSelectable: true },
      ],
      provideLanguageModelChatResponse: async () => undefined,
      provideTokenCount: async () => 1,
    }),
    vscode.chat.createChatParticipant("handoff-test.scripted", async ({ prompt }, _, stream) => {
      if (prompt.startsWith("Add")) work(stream);
      if (prompt.startsWith("Ask")) await ask(stream);
      stream.markdown("Done.");
      state.answered++;
      return { metadata: { promptTokens: 1200, outputTokens: 50 } };
    }),
  );
  await vscode.lm.selectChatModels({ vendor: "scripted" });
}
