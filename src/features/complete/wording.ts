import { t } from "@vscode/l10n";

/** Said before anything is sent. */
export function describeSending(receiver: string, tokens: number): string {
  return t(
    "The redacted draft and a few items of its LOG, about {0} tokens, go to the model of {1}. Problems in its answer may go back up to three times.",
    tokens,
    receiver,
  );
}

export function describeNoProposal(kind: "too-large" | "unusable-reply", model: string): string {
  return kind === "too-large"
    ? t("The draft is too long for {0}.", model)
    : t("{0} did not reply with a whole handoff.", model);
}

export function describeProposal(problems: number): string {
  return problems === 0
    ? t("The proposal covers what you said. Review it before you accept.")
    : t("Review the proposal. Problems left in it: {0}.", problems);
}
