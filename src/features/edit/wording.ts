import { t } from "@vscode/l10n";
import { isBlank } from "../../handoff/blanks";
import type { Resolution } from "../../handoff/edits/conflicts";
import type { Language } from "../../handoff/handoff";
import { SECTION_TITLES } from "../../handoff/prd/vocabulary";
import { type Conflict, MINE_LABEL } from "../../markdown/conflicts";
import type { QuickFix } from "./quick-fixes";

/** A section is named as the handoff names it, in the handoff's `language`. */
export function describeQuickFix(fix: QuickFix, language: Language): string {
  switch (fix.kind) {
    case "cite":
      return t("Cite {0} under {1}", fix.id, SECTION_TITLES[language][fix.section]);
    case "waive":
      return t("Waive {0} with a reason…", fix.id);
    case "add-fields":
      return t("Add the missing fields");
    case "mark-trivial":
      return t("Mark the step as trivial");
    case "redact":
      return t("Redact the secret");
    case "not-a-secret":
      return t("Mark it as not a secret");
    case "quote-cited":
      return t("Quote the cited items under their suggested sections");
    case "add-placeholder":
      return t("Add a placeholder to fill in");
    case "restore-copy":
      return t("Restore the saved handoff, and keep this text at its end");
    case "restore-plan":
      return t("Restore the plan's wording");
    case "add-plan-step":
      return t("Add the plan item as a step");
    case "add-section":
      return t("Add the missing section");
    case "resolve":
      return describeResolution(fix.conflict, fix.resolution);
    case "remove-marker":
      return t("Remove the marker");
    case "refresh-log":
      return t("Refresh the LOG");
  }
}

/** Git's sides go by their place, as "mine" would be wrong during a rebase. */
export function describeResolution(conflict: Conflict, resolution: Resolution): string {
  if (resolution === "both") return t("Keep Both");
  const isFromGit = conflict.mine.label !== MINE_LABEL;
  const [first, second] = isFromGit ? [t("Keep the First"), t("Keep the Second")] : [t("Keep Mine"), t("Keep Theirs")];
  const label = resolution === "mine" ? first : second;
  return conflict[resolution].start < conflict[resolution].end ? label : t("{0} (Deleted)", label);
}

/** Why the gate would not accept this reason for a waiver, or nothing if it would. */
export function validateWaiverReason(reason: string): string | undefined {
  if (!isBlank(reason)) return undefined;
  return reason.trim()
    ? t("“{0}” is not a reason. Say why the next session can do without it.", reason.trim())
    : t("A waiver needs a reason.");
}
