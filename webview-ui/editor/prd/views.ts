import { t } from "@vscode/l10n";
import { carriedEntries } from "../../../src/features/edit/carried";
import type { Analysis } from "../document/analysis";

export type ViewName = "source" | "preview" | "steps" | "carried";

export interface View {
  readonly name: ViewName;
  readonly label: string;
  /** How much is waiting there. */
  readonly count?: number;
}

/** The views that make sense for this handoff. Only a PRD has step fields and entries to carry over. */
export function viewsOf({ handoff, coverage }: Analysis): View[] {
  const views: View[] = [
    { name: "source", label: t("Source") },
    { name: "preview", label: t("Preview") },
  ];
  if (handoff.format !== "prd") return views;
  views.push({ name: "steps", label: t("Next Steps"), count: coverage.incompleteSteps.length });
  const carried = carriedEntries(handoff).length;
  if (carried > 0) views.push({ name: "carried", label: t("Carried Over"), count: carried });
  return views;
}
