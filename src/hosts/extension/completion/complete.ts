import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { completeHandoff, type Completion } from "../../../features/complete/complete";
import { describeFinding } from "../../../features/gate/wording";
import { HandoffError, reasonOf } from "../../../platform/errors";
import { withLf } from "../../../platform/text";
import { parsedHandoffOf } from "../diagnostics/parsed-handoff";
import { notify } from "../notify";
import { withProgress } from "../progress";
import { logError } from "../report-error";
import type { Services } from "../services";
import { resolveHandoff, type Target } from "../targets";
import { asLanguageModel, listModels, pickModel } from "./chat-model";
import { offerOwnAgent } from "./own-agent";
import type { Proposals } from "./proposals";

export async function completeWithAi(services: Services, proposals: Proposals, target?: Target): Promise<void> {
  const uri = await resolveHandoff(services, target);
  if (!uri) return;
  const document = await vscode.workspace.openTextDocument(uri);
  const { log } = await services.gate.factsOf(document);
  if (!log) throw new HandoffError({ code: "no-log", path: uri.fsPath });

  const chat = await pickModel(await listModels());
  if (chat === "none") offerOwnAgent(services, document, t("No language model is available."));
  else if (chat === "agent") offerOwnAgent(services, document, t("Nothing was sent to a model."));
  else if (chat) await propose(services, proposals, document, chat);
}

async function propose(
  services: Services,
  proposals: Proposals,
  document: vscode.TextDocument,
  chat: vscode.LanguageModelChat,
): Promise<void> {
  const { context, handoff } = await parsedHandoffOf(services, document);
  const before = withLf(handoff.text);
  const result = await withProgress(t("Completing the handoff with {0}", chat.name), async (work) => {
    try {
      return await completeHandoff({ model: asLanguageModel(chat), describeFinding }, { text: before, context }, work);
    } catch (error) {
      work.signal?.throwIfAborted();
      logError(services, error);
      return { kind: "refused", error } as const;
    }
  });
  if (result.kind !== "proposal") {
    offerOwnAgent(services, document, describeSetback(result, chat.name));
    return;
  }

  const shown = await proposals.show({ handoff: document.uri, before, after: result.text });
  const left = result.findings.length;
  void notify(
    "info",
    left === 0
      ? t("The proposal passes the gate. Review it before you accept.")
      : t("Review the proposal. Problems left in it: {0}.", left),
    { [t("Accept")]: () => proposals.accept(shown), [t("Discard")]: () => proposals.discard(shown) },
  );
}

type Setback = Exclude<Completion, { kind: "proposal" }> | { readonly kind: "refused"; readonly error: unknown };

function describeSetback(setback: Setback, model: string): string {
  if (setback.kind === "too-large") return t("The draft is too long for {0}.", model);
  if (setback.kind !== "refused") return t("{0} did not reply with a whole handoff.", model);
  const code = setback.error instanceof vscode.LanguageModelError ? setback.error.code : undefined;
  if (code === "NoPermissions") return t("Handoff is not allowed to use {0}.", model);
  if (code === "Blocked") return t("{0} is blocked, or its quota has run out.", model);
  return t("{0} failed ({1}).", model, reasonOf(setback.error));
}
