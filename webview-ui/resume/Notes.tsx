// What the handoff says besides its steps.
import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import {
  checkpointLines,
  type LeftOutItem,
  type ReportedRole,
  type ResumeReport,
} from "../../src/features/resume/report";
import { describeCheckpointLine, describeRole } from "../../src/features/resume/wording";
import { shorten } from "../../src/platform/text";
import { Icon } from "../controls";
import { Markdown } from "../markdown/Markdown";
import { FoldedSection, Section } from "./Section";

const OPEN_ROLES: readonly ReportedRole[] = ["in-progress", "blockers", "standing-rules", "ruled-out", "findings"];
const FOLDED_ROLES: readonly ReportedRole[] = ["current-state", "done", "carried-over"];
/** The briefing has every item whole. */
const SHOWN_ITEMS = 200;
const SHOWN_LENGTH = 1200;

interface ReportProps {
  readonly report: ResumeReport;
}

export function Overview({ report }: ReportProps): ReactNode {
  const { bridge, goal, summary, sections } = report;
  if (!summary && !bridge && !goal) return undefined;
  return (
    <section className="overview" aria-label={t("Summary")}>
      {sections.summary ? <Markdown text={sections.summary} topHeading={2} /> : <p>{summary}</p>}
      {goal && goal !== summary && <p className="goal">{t("Goal: {0}", goal)}</p>}
      {bridge && (
        <ul className="lines">
          {checkpointLines(report).map((line) => (
            <li key={line.key}>{describeCheckpointLine(line)}</li>
          ))}
        </ul>
      )}
    </section>
  );
}

export function Notes({ report: { bridge, sections } }: ReportProps): ReactNode {
  // The overview has said all that a checkpoint holds.
  if (bridge) return undefined;
  return [...OPEN_ROLES, ...FOLDED_ROLES].map((role) => {
    const text = sections[role];
    const Frame = OPEN_ROLES.includes(role) ? Section : FoldedSection;
    return (
      text && (
        <Frame key={role} title={describeRole(role)}>
          <Markdown text={text} topHeading={3} />
        </Frame>
      )
    );
  });
}

export function SideTasks({ report: { sideTasks } }: ReportProps): ReactNode {
  if (sideTasks.length === 0) return undefined;
  return (
    <Section title={t("Side tasks")}>
      <ul className="lines">
        {sideTasks.map(({ path, goal, result }) => (
          <li key={path}>
            {result === undefined ? <Icon name="watch" /> : <Icon name="reply" tone="success" />}
            <div>
              {goal} <span className="muted">· {result === undefined ? t("still open") : t("handed back")}</span>
              {result && <Markdown text={result} topHeading={3} />}
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function LeftOut({ report: { gate } }: ReportProps): ReactNode {
  const { unreferenced, waived } = gate;
  return (
    <>
      {unreferenced.length > 0 && (
        <FoldedSection title={t("Not in the handoff")} aside={String(unreferenced.length)}>
          <p className="muted">{t("The handoff does not cite these, so the briefing quotes them word for word.")}</p>
          <Items items={unreferenced} />
        </FoldedSection>
      )}
      {waived.length > 0 && (
        <FoldedSection title={t("Waived")} aside={String(waived.length)}>
          <Items items={waived} />
        </FoldedSection>
      )}
    </>
  );
}

function Items({ items }: { readonly items: readonly LeftOutItem[] }): ReactNode {
  return (
    <ul className="lines items">
      {items.slice(0, SHOWN_ITEMS).map(({ id, text, reason }) => (
        <li key={id}>
          <code>{id}</code>
          <div>
            <blockquote>{shorten(text, SHOWN_LENGTH)}</blockquote>
            {reason && <span className="muted">{t("Reason: {0}", reason)}</span>}
          </div>
        </li>
      ))}
      {items.length > SHOWN_ITEMS && <li className="muted">{t("… and {0} more", items.length - SHOWN_ITEMS)}</li>}
    </ul>
  );
}
