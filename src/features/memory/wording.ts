import { t } from "@vscode/l10n";
import { agentName } from "../../agents";
import { oneLine } from "../../platform/text";
import { describeAge } from "../../platform/wording";
import type { Rule } from "./rules";
import type { SearchResult } from "./search";
import type { SuggestedRule } from "./suggest-rules";

/** Who said it, where and when. */
export function describeOrigin({ who, agent, at, retracted }: SearchResult, now: Date): string {
  const speaker = who === "user" ? t("you, to {0}", agentName(agent)) : agentName(agent);
  return [speaker, at && describeAge(at, now), retracted && t("rewound")].filter(Boolean).join(" · ");
}

export function describeRepliesTo({ replies_to: asked }: SearchResult): string | undefined {
  return asked && t("In reply to: {0}", oneLine(asked));
}

export function describeRuleFacts({ pinned, module, since }: Rule, now: Date): string {
  return [pinned && t("pinned"), module, since && describeAge(since, now)].filter(Boolean).join(" · ");
}

export function describeSuggestion({ refs }: SuggestedRule): string {
  return t("said in {0} sessions", refs.length);
}

export const describeNoMatch = (): string => t("Nothing was found in this project's sessions.");
export const describePartialMatch = (): string => t("Nothing has all of these words. These have some:");
export const describeNoEdits = (file: string): string => t("No session is known to have edited {0}.", file);
