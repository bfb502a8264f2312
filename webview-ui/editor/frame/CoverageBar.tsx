import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import type { Coverage } from "../../../src/features/gate/finding";
import { shortList } from "../../../src/features/gate/to-do";
import { verdictOf } from "../../../src/features/gate/verdict";
import { describeCoverage } from "../../../src/features/gate/wording";
import { Button, Icon } from "../../controls";
import type { Analysis } from "../document/analysis";
import { useEditor, useSnapshot } from "../editor-context";
import { host } from "../host";
import { fileAllAsSuggested } from "../log/item-actions";
import { goToNextProblem } from "../prd/problem-commands";

/** The gate's verdict, which leads to the next problem, and the action that helps most at this point. */
export function CoverageBar({ notice }: { readonly notice: string }): ReactNode {
  const editor = useEditor();
  const analysis = useSnapshot();
  const { findings, coverage, handoff } = analysis;
  const { errors, isDraft } = verdictOf(analysis);
  const listed = shortList(handoff, findings).filter(({ severity }) => severity === "error" || severity === "warning");
  const passes = errors === 0 && !analysis.failure;
  const gated = handoff.format === "prd" || handoff.format === "brief";

  return (
    <header className="coverage-bar" data-gate={passes ? "passes" : "fails"}>
      <button
        type="button"
        className="coverage"
        title={t("Go to the next problem (F8)")}
        onClick={() => goToNextProblem(editor, 1)}
      >
        {passes ? (
          <Icon name="pass-filled" tone="success" label={t("The handoff is complete")} />
        ) : (
          <Icon
            name={isDraft ? "edit" : "error"}
            tone={isDraft ? "warning" : "error"}
            label={t("The handoff is not complete yet")}
          />
        )}
        <span className="coverage-text">
          {analysis.failure ?? (gated ? describeCoverage(coverage) : describeFormat(analysis))}
        </span>
        {coverage.total > 0 && <Meter coverage={coverage} />}
        {listed.length > 0 && <span className="muted">{t("To improve: {0}", listed.length)}</span>}
        {findings.length > 0 && <Icon name="arrow-down" />}
      </button>
      <p className="notice muted" role="status" title={notice}>
        {notice}
      </p>
      <div className="bar-actions">
        {coverage.unreferenced.length > 0 && (
          <Button
            secondary
            title={t("File every unreferenced item (A, in the LOG)")}
            onClick={() => fileAllAsSuggested(editor)}
          >
            {t("File All as Suggested")}
          </Button>
        )}
        {gated && coverage.known && (
          <Button secondary onClick={() => host.post({ kind: "command", command: "completeWithAi" })}>
            {t("Complete with AI")}
          </Button>
        )}
        {(passes || isDraft) && (
          <Button secondary={isDraft} onClick={() => host.post({ kind: "command", command: "resume" })}>
            {t("Resume")}
          </Button>
        )}
      </div>
    </header>
  );
}

function describeFormat({ handoff }: Analysis): string {
  return handoff.format === "bridge" ? t("Bridge checkpoint") : t("Free-form handoff");
}

function Meter({ coverage: { referenced, waived, total } }: { readonly coverage: Coverage }): ReactNode {
  return (
    <span className="meter" aria-hidden>
      <span data-status="referenced" style={{ width: `${(100 * referenced.length) / total}%` }} />
      <span data-status="waived" style={{ width: `${(100 * waived.length) / total}%` }} />
    </span>
  );
}
