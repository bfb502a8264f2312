import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import { describeEvidence, describeStatus } from "../../src/features/resume/drift-wording";
import { joinExcerpts, type Recovered, type ReportedStep, type ResumeReport } from "../../src/features/resume/report";
import type { Evidence, StepStatus } from "../../src/features/resume/step-status";
import { describeNoSteps } from "../../src/features/resume/wording";
import { Icon, IconButton, type Tone } from "../controls";
import { Markdown } from "../markdown/Markdown";
import { ChangedFile } from "./ChangedFile";
import { host } from "./host";
import { Disclosure, Remark, Section } from "./Section";

const STATUS_ICONS: Readonly<Record<StepStatus, { readonly name: string; readonly tone: Tone }>> = {
  "missing-files": { name: "error", tone: "error" },
  changed: { name: "edit", tone: "info" },
  blocked: { name: "circle-slash", tone: "warning" },
  thin: { name: "question", tone: "warning" },
  ready: { name: "play-circle", tone: "success" },
};

export function Steps({ report }: { readonly report: ResumeReport }): ReactNode {
  const { steps, finishedSteps } = report;
  if (steps.length === 0) {
    return (
      <Section title={t("Next steps")}>
        <Remark>{describeNoSteps(report)}</Remark>
        {finishedSteps === 0 && report.format === "freeform" && (
          <div className="whole-text">
            <Markdown text={joinExcerpts(report.excerpts)} topHeading={3} />
          </div>
        )}
      </Section>
    );
  }
  const ready = steps.filter(({ status }) => status === "ready").length;
  return (
    <Section title={t("Next steps")} aside={t("{0} of {1} ready", ready, steps.length)}>
      <ol className="steps">
        {steps.map((step, index) => (
          <Step key={step.offset} step={step} number={index + 1} />
        ))}
      </ol>
    </Section>
  );
}

function Step({ step, number }: { readonly step: ReportedStep; readonly number: number }): ReactNode {
  const { title, text, status, evidence, recovered, offset } = step;
  return (
    <li className="step" data-status={status}>
      <span className="muted number" aria-hidden>
        {number}
      </span>
      <h3>{title}</h3>
      <span className="status">
        <Icon {...STATUS_ICONS[status]} />
        {describeStatus(status)}
      </span>
      <IconButton
        icon="go-to-file"
        label={t("Open step {0} in the handoff", number)}
        onClick={() => host.post({ kind: "open-handoff", offset })}
      />
      <div className="step-body">
        {evidence.length > 0 && (
          <ul className="lines">
            {status === "changed" && (
              <li className="muted">{t("Its files changed since the save, so it may be done.")}</li>
            )}
            {evidence.map((one, index) => (
              <EvidenceLine key={index} evidence={one} />
            ))}
          </ul>
        )}
        {saysMore(step) && (
          <Disclosure summary={t("Details")}>
            <Markdown text={text} topHeading={4} />
          </Disclosure>
        )}
        {recovered.map((piece, index) => (
          <Disclosure key={index} summary={describeSource(piece)}>
            <pre>{piece.text}</pre>
          </Disclosure>
        ))}
      </div>
    </li>
  );
}

/** A one-line step is its title again, with a bullet and some markup. */
function saysMore({ title, text }: ReportedStep): boolean {
  const letters = (words: string): string => words.replace(/\P{L}+/gu, "");
  return !letters(title).includes(letters(text));
}

function EvidenceLine({ evidence }: { readonly evidence: Evidence }): ReactNode {
  return evidence.kind === "file" ? (
    <ChangedFile file={evidence} />
  ) : (
    <li className="muted">{describeEvidence(evidence)}</li>
  );
}

function describeSource({ kind, source }: Recovered): string {
  if (kind === "log-item") return t("Recovered from LOG item {0}", source);
  return kind === "passage" ? t("Recovered from {0}", source) : t("Recovered: the changes to {0}", source);
}
