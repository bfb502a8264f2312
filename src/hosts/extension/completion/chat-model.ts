import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { LanguageModel } from "../../../features/complete/language-model";
import { withoutIcons } from "../notify";

/** The editor's models. Some editors built on VS Code have no such API. */
export async function listModels(): Promise<vscode.LanguageModelChat[]> {
  const { lm } = vscode as { lm?: Partial<typeof vscode.lm> };
  return (await lm?.selectChatModels?.()) ?? [];
}

/** The only model, or the user's pick. `agent` is their own agent, and nothing means that they cancelled. */
export async function pickModel(
  models: readonly vscode.LanguageModelChat[],
): Promise<vscode.LanguageModelChat | "none" | "agent" | undefined> {
  if (models.length <= 1) return models[0] ?? "none";
  const choices = [
    ...models.map((model) => ({ label: withoutIcons(model.name), description: withoutIcons(model.vendor), model })),
    { label: t("My own agent"), description: t("Get a prompt to give it"), model: "agent" as const },
  ];
  const placeHolder = t("Pick the model that gets the redacted LOG and the draft");
  return (await vscode.window.showQuickPick(choices, { placeHolder }))?.model;
}

export function asLanguageModel(chat: vscode.LanguageModelChat): LanguageModel {
  return {
    maxInputTokens: chat.maxInputTokens,
    countTokens: async (text) => chat.countTokens(text),
    async ask(message, { signal } = {}) {
      const source = new vscode.CancellationTokenSource();
      const cancel = (): void => source.cancel();
      signal?.addEventListener("abort", cancel);
      try {
        const justification = t("Handoff sends this session's redacted LOG and the draft, to complete the handoff.");
        const messages = [vscode.LanguageModelChatMessage.User(message)];
        const response = await chat.sendRequest(messages, { justification }, source.token);
        let reply = "";
        for await (const text of response.text) reply += text;
        return reply;
      } finally {
        signal?.removeEventListener("abort", cancel);
        source.dispose();
        // A provider may answer a cancellation with half a reply, or with an error of its own.
        signal?.throwIfAborted();
      }
    },
  };
}
