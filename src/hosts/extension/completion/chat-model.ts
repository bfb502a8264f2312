import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { LanguageModel } from "../../../features/complete/language-model";
import { withoutIcons } from "../notify";

/** The editor's models. Some editors built on VS Code have no such API. */
export async function listModels(): Promise<vscode.LanguageModelChat[]> {
  const { lm } = vscode as { lm?: Partial<typeof vscode.lm> };
  return (await lm?.selectChatModels?.()) ?? [];
}

/** A model of the editor's, or an agent on this machine. */
export interface Completer {
  readonly name: string;
  readonly model: LanguageModel;
}

/** The user's pick, or the editor's only model, which asks for consent itself. Nothing means that they cancelled. */
export async function pickCompleter(
  models: readonly vscode.LanguageModelChat[],
  agents: readonly Completer[],
  tokens: number,
): Promise<Completer | "none" | "prompt" | undefined> {
  const own = models.map((chat) => ({ name: chat.name, vendor: chat.vendor, model: asLanguageModel(chat) }));
  if (agents.length === 0 && own.length <= 1) return own[0] ?? "none";
  const choices = [
    ...agents.map((pick) => ({ label: pick.name, description: t("Runs once, with its tools off"), pick })),
    ...own.map((pick) => ({ label: withoutIcons(pick.name), description: withoutIcons(pick.vendor), pick })),
    { label: t("My own agent"), description: t("Get a prompt to give it"), pick: "prompt" as const },
  ];
  const placeHolder = t("Pick who gets the redacted draft and a few LOG items: about {0} tokens", tokens);
  return (await vscode.window.showQuickPick(choices, { placeHolder }))?.pick;
}

function asLanguageModel(chat: vscode.LanguageModelChat): LanguageModel {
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
