import { t } from "@vscode/l10n";
import { type ReactNode, useDeferredValue, useMemo } from "react";
import { composeBriefing } from "../../src/features/resume/briefing";
import type { ResumeReport } from "../../src/features/resume/report";
import { FoldedSection } from "./Section";

/** The exact text that the agent will get. */
export function Briefing({
  report,
  priority,
}: {
  readonly report: ResumeReport;
  readonly priority: string;
}): ReactNode {
  const settled = useDeferredValue(priority);
  const briefing = useMemo(() => composeBriefing(report, settled), [report, settled]);
  return (
    <FoldedSection
      title={t("Briefing")}
      aside={t(
        "what the new session will read: {0} characters",
        briefing.length.toLocaleString(document.documentElement.lang),
      )}
    >
      <pre className="briefing" lang="en">
        {briefing}
      </pre>
    </FoldedSection>
  );
}
