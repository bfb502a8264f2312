import { t } from "@vscode/l10n";
import { type ReactNode, useSyncExternalStore } from "react";
import type { Severity } from "../../../src/features/gate/finding";
import { shownSeverity } from "../../../src/features/gate/to-do";
import { describeFinding } from "../../../src/features/gate/wording";
import { Icon, IconButton } from "../../controls";
import { withMod } from "../../page/chords";
import { problemAt } from "../document/problems";
import { useEditor, useSnapshot } from "../editor-context";
import { goToNextProblem, offerFixes } from "./problem-commands";

const TONES: Readonly<Record<Severity, "error" | "warning" | "info">> = {
  error: "error",
  warning: "warning",
  info: "info",
  hint: "info",
};

/** Says what is wrong at the cursor, which a hover would tell only to the mouse. */
export function ProblemBar(): ReactNode {
  const editor = useEditor();
  const { live } = editor;
  const analysis = useSnapshot();
  const finding = useSyncExternalStore(live.subscribe, () => problemAt(live.snapshot(), live.cursor())?.findings[0]);
  const none = analysis.findings.length === 0;
  const idle = none ? t("No problems.") : t("F8 goes to the next problem.");
  const message = finding ? describeFinding(finding) : idle;
  const tone = finding && TONES[shownSeverity(finding)];

  return (
    <div className="footer problem-bar">
      {tone && <Icon name={tone} tone={tone} />}
      <p className={finding ? undefined : "muted"} role="status" title={message}>
        {message}
      </p>
      {finding && (
        <IconButton
          icon="lightbulb"
          label={t("Quick Fix")}
          shortcut={withMod(".")}
          onClick={() => void offerFixes(editor)}
        />
      )}
      <IconButton
        icon="arrow-up"
        label={t("Previous Problem")}
        shortcut="Shift+F8"
        disabled={none}
        onClick={() => goToNextProblem(editor, -1)}
      />
      <IconButton
        icon="arrow-down"
        label={t("Next Problem")}
        shortcut="F8"
        disabled={none}
        onClick={() => goToNextProblem(editor, 1)}
      />
    </div>
  );
}
