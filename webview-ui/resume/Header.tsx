import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import type { ResumeReport } from "../../src/features/resume/report";
import { describeGate, describeGateNotes } from "../../src/features/resume/wording";
import { describeAge } from "../../src/platform/wording";
import { Icon, IconButton, LinkButton } from "../controls";
import { Remark } from "./Section";
import { host } from "./host";

export function Header({ report }: { readonly report: ResumeReport }): ReactNode {
  const { projectRoot, module, name, drift, gate } = report;
  const project = projectRoot.split(/[\\/]/).at(-1) || projectRoot;
  const verdict = describeGate(report).join(" · ");
  return (
    <header>
      <div className="title">
        <h1>{t("Resume {0}", module ? `${project} › ${module}` : project)}</h1>
        <IconButton icon="refresh" label={t("Check again")} onClick={() => host.post({ kind: "refresh" })} />
      </div>
      <ul className="facts">
        <li>
          <Icon name="note" />
          <LinkButton title={t("Open the handoff")} onClick={() => host.post({ kind: "open-handoff" })}>
            {name}
          </LinkButton>
        </li>
        <li>
          <Icon name="history" />
          <time dateTime={drift.since} title={new Date(drift.since).toLocaleString(document.documentElement.lang)}>
            {t("Saved {0}", describeAge(drift.since, new Date()))}
          </time>
        </li>
        {verdict && (
          <li>
            <GateIcon gate={gate} />
            {verdict}
          </li>
        )}
      </ul>
      {describeGateNotes(gate).map((note) => (
        <Remark key={note} tone="warning">
          {note}
        </Remark>
      ))}
    </header>
  );
}

function GateIcon({ gate }: Pick<ResumeReport, "gate">): ReactNode {
  if (gate.isDraft) return <Icon name="edit" tone="warning" />;
  if (gate.errors > 0) return <Icon name="error" tone="error" />;
  return gate.coverage.known ? (
    <Icon name="pass" tone="success" label={t("The handoff is complete.")} />
  ) : (
    <Icon name="question" />
  );
}
