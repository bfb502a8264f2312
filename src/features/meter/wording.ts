import { t } from "@vscode/l10n";
import { findAgent } from "../../agents";
import { shortCount } from "../../platform/wording";
import type { AgentId } from "../../sessions/session";
import type { ContextAdvice } from "./advice";
import type { Decision } from "./choice";

type Use = Pick<ContextAdvice, "tokens" | "percent">;

/** "152k tokens, 76%", or as much of that as is known. */
export function describeUse({ tokens, percent }: Use): string | undefined {
  if (tokens === null) return percent === null ? undefined : t("{0}% of the context", percent);
  return percent === null ? t("{0} tokens", shortCount(tokens)) : t("{0} tokens, {1}%", shortCount(tokens), percent);
}

/** What Save or Resume is about to do, or ask, and why. */
export function describeChoice({ reason, advice }: Decision & { readonly advice?: ContextAdvice }): string {
  const use = (advice && describeUse(advice)) ?? t("context use unknown");
  const unsaved = advice?.unsavedDirections ?? 0;
  switch (reason) {
    case "unsaved-work":
      return unsaved === 1
        ? t("1 unsaved direction, {0}: saving.", use)
        : t("{0} unsaved directions, {1}: saving.", unsaved, use);
    case "no-handoff":
      return t("This session has no handoff yet: saving.");
    case "no-session":
      return t("No session is under way and there is a handoff: resuming.");
    case "all-saved":
      return t("Nothing is unsaved and there is a handoff: resuming.");
    case "nothing-found":
      return t("There is no session to save and no handoff to resume.");
    case "unsaved-but-fresh":
      return t(
        "This session has unsaved directions, but it is short ({0}) and there is a handoff. Save or resume?",
        use,
      );
    case "saved-but-full":
      return t("Nothing is unsaved, but this session is long ({0}). Save it again, or resume in a new one?", use);
  }
}

/** What is typed in an agent to compact or clear its context. */
export function agentCommand(action: "clear" | "compact", agent: AgentId): string {
  const commands = findAgent(agent)?.commands;
  const command = commands?.[action] ?? `/${action}`;
  return action === "compact" && commands?.compactTakesIntent ? `${command} <${t("what comes next")}>` : command;
}

/** The advice in a few words, and the reason for it. */
export function describeAdvice({ action }: ContextAdvice, agent: AgentId): { title: string; reason: string } {
  switch (action) {
    case "clear":
      return {
        title: t("Clear with {0}", agentCommand(action, agent)),
        reason: t("Every direction is saved, so clearing loses none."),
      };
    case "compact":
      return {
        title: t("Compact once with {0}", agentCommand(action, agent)),
        reason: t("That is enough to go straight on for a short while. For a change of focus or agent, hand off."),
      };
    case "handoff":
      return {
        title: t("Hand off"),
        reason: t("This session has been compacted before, and each summary of a summary loses more of your words."),
      };
  }
}
