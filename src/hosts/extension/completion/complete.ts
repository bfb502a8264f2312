import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { agentModel, installedCompleters } from "../../../features/complete/agent-model";
import {
  completeHandoff,
  type Completion,
  type CompletionInput,
  firstRequest,
} from "../../../features/complete/complete";
import { estimateTokens } from "../../../features/complete/language-model";
import { describeNoProposal, describeProposal } from "../../../features/complete/wording";
import { describeFinding } from "../../../features/gate/wording";
import { readGenerated } from "../../../features/save/last-save";
import { HandoffError, reasonOf } from "../../../platform/errors";
import { withLf } from "../../../platform/text";
import { describeError } from "../../../platform/wording";
import { parsedHandoffOf } from "../diagnostics/parsed-handoff";
import { notify } from "../notify";
import { withProgress } from "../progress";
import { logError } from "../report-error";
import type { Services } from "../services";
import { resolveHandoff, type Target } from "../targets";
import { type Completer, listModels, pickCompleter } from "./chat-model";
import { offerOwnAgent } from "./own-agent";
import type { Proposals } from "./proposals";

export async function completeWithAi(services: Services, proposals: Proposals, target?: Target): Promise<void> {
  const uri = await resolveHandoff(services, target);
  if (!uri) return;
  const document = await vscode.workspace.openTextDocument(uri);
  const { log } = await services.gate.factsOf(document);
  if (!log) throw new HandoffError({ code: "no-log", path: uri.fsPath });

  const { ports } = services;
  const { context, handoff, projectRoot } = await parsedHandoffOf(services, document);
  const input = {
    text: withLf(handoff.text),
    context,
    generated: await readGenerated(ports, projectRoot, log.session),
  };
  const installed = vscode.workspace.isTrusted ? await installedCompleters(ports.environment) : [];
  const agents = installed.map((agent) => ({ name: agent.name, model: agentModel(ports, agent) }));
  const picked = await pickCompleter(await listModels(), agents, estimateTokens(firstRequest(input)));
  if (picked === "none") offerOwnAgent(services, document, t("No language model is available."));
  else if (picked === "prompt") offerOwnAgent(services, document, t("Nothing was sent to a model."));
  else if (picked) await propose(services, proposals, document, picked, input);
}

async function propose(
  services: Services,
  proposals: Proposals,
  document: vscode.TextDocument,
  { name, model }: Completer,
  input: CompletionInput,
): Promise<void> {
  const result = await withProgress(t("Completing the handoff with {0}", name), async (work) => {
    try {
      return await completeHandoff({ model, describeFinding }, input, work);
    } catch (error) {
      work.signal?.throwIfAborted();
      logError(services, error);
      return { kind: "refused", error } as const;
    }
  });
  if (result.kind !== "proposal") {
    offerOwnAgent(services, document, describeSetback(result, name));
    return;
  }

  const shown = await proposals.show({ handoff: document.uri, before: input.text, after: result.text });
  void notify("info", describeProposal(result.findings.length), {
    [t("Accept")]: () => proposals.accept(shown),
    [t("Discard")]: () => proposals.discard(shown),
  });
}

type Setback = Exclude<Completion, { kind: "proposal" }> | { readonly kind: "refused"; readonly error: unknown };

function describeSetback(setback: Setback, model: string): string {
  if (setback.kind !== "refused") return describeNoProposal(setback.kind, model);
  if (setback.error instanceof HandoffError) return describeError(setback.error);
  const code = setback.error instanceof vscode.LanguageModelError ? setback.error.code : undefined;
  if (code === "NoPermissions") return t("Handoff is not allowed to use {0}.", model);
  if (code === "Blocked") return t("{0} is blocked, or its quota has run out.", model);
  return t("{0} failed ({1}).", model, reasonOf(setback.error));
}
