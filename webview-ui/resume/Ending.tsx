import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import type { ResumeReport } from "../../src/features/resume/report";
import { OutcomeIcon } from "../controls";
import { Markdown } from "../markdown/Markdown";
import { Remark, Section } from "./Section";

const MOST_CHECKS = 6;

/** Where the session stopped, how its checks stood, and what the gate doubts. */
export function Ending({ report: { recap, gate } }: { readonly report: ResumeReport }): ReactNode {
  const { checks = [], unfinished_call: call, waiting } = recap?.work ?? {};
  const conclusion = recap?.lastConclusion?.brief;
  const shown = checks.filter(
    ({ outcome }, index) => outcome === "failed" || (outcome !== "superseded" && index < MOST_CHECKS),
  );
  return (
    <>
      {gate.doubts.map(({ line, message }, index) => (
        <Remark key={index} tone="warning">
          {t("Line {0}: {1}", line, message)}
        </Remark>
      ))}
      {(call ?? waiting ?? conclusion) && (
        <Section title={t("Where It Stopped")}>
          {call && <Remark tone="warning">{t("This call has no result: {0}", call.target || call.tool)}</Remark>}
          {conclusion && <Markdown text={conclusion} topHeading={3} />}
          {waiting && <Remark tone="warning">{t("The agent waits for an answer: {0}", waiting.question)}</Remark>}
        </Section>
      )}
      {shown.length > 0 && (
        <Section title={t("Checks")}>
          {shown.map(({ command, outcome, edits_since: edits, error }) => (
            <p key={command} className="remark">
              <OutcomeIcon outcome={outcome} />
              <span>
                <code>{command}</code>{" "}
                <span className="muted">
                  {[outcome === "failed" && error?.split("\n", 1)[0], edits > 0 && t("Edits since: {0}", edits)]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </span>
            </p>
          ))}
        </Section>
      )}
    </>
  );
}
