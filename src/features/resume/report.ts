import type { HandoffFormat, SectionRole } from "../../handoff/handoff";
import type { Failure } from "../../platform/errors";
import { oneLine } from "../../platform/text";
import type { Coverage } from "../gate/finding";
import type { Drift } from "./drift";
import type { Recap } from "./recap";
import type { StepVerdict } from "./step-status";

/** What was looked up for a thin step. `source` is a LOG id, or a path from the project root. */
export interface Recovered {
  readonly kind: "log-item" | "passage" | "diff";
  readonly source: string;
  readonly text: string;
}

export interface ReportedStep extends StepVerdict {
  readonly title: string;
  /** The step's Markdown, without its heading. */
  readonly text: string;
  /** Where it starts in the handoff's file. */
  readonly offset: number;
  readonly recovered: readonly Recovered[];
  /** For a step that earlier handoffs left open: the day of the first. */
  readonly since?: string;
}

/** A gated item that the handoff does not cite, in the user's words. */
export interface LeftOutItem {
  readonly id: string;
  readonly text: string;
  /** Why it was waived. Absent when it was only overlooked. */
  readonly reason?: string;
}

export interface GateReport {
  readonly errors: number;
  /** The errors are only what every draft leaves to do. */
  readonly isDraft: boolean;
  readonly coverage: Coverage;
  readonly unreferenced: readonly LeftOutItem[];
  readonly waived: readonly LeftOutItem[];
  /** Passages that the gate doubts, and why. */
  readonly doubts: readonly { readonly line: number; readonly message: string }[];
  /** How many directions the session got after the save. */
  readonly newerDirections: number;
  /** The manifest, plan or settings files that could not be read. */
  readonly problems: readonly Failure[];
}

export interface SideTask {
  readonly path: string;
  readonly goal: string;
  /** Absent until it is handed back. */
  readonly result?: string;
}

/** A paragraph, list item or other block of a handoff, with the blank lines after it. */
export interface HandoffExcerpt {
  /** The heading of its section, as written. */
  readonly heading: string;
  readonly text: string;
  /** How soon it gets room in a briefing. */
  readonly rank: "binding" | "written" | "background";
}

/** The excerpts under their headings. */
export function joinExcerpts(excerpts: readonly Omit<HandoffExcerpt, "rank">[]): string {
  return excerpts
    .map(({ heading, text }, index) => (heading === excerpts[index - 1]?.heading ? text : heading + text))
    .join("");
}

export const REPORTED_ROLES = [
  "summary",
  "current-state",
  "done",
  "in-progress",
  "blockers",
  "standing-rules",
  "ruled-out",
  "findings",
  "carried-over",
] as const satisfies readonly SectionRole[];
export type ReportedRole = (typeof REPORTED_ROLES)[number];

/** All that resuming finds out about a handoff. Every text in it is redacted. */
export interface ResumeReport {
  readonly path: string;
  readonly projectRoot: string;
  /** `path` from the project root. */
  readonly name: string;
  readonly format: HandoffFormat;
  readonly summary: string;
  readonly module?: string;
  readonly goal?: string;
  readonly drift: Drift;
  /** The open steps. */
  readonly steps: readonly ReportedStep[];
  readonly finishedSteps: number;
  /** The Markdown under each role that the handoff has. */
  readonly sections: Readonly<Partial<Record<ReportedRole, string>>>;
  /** The project's pinned rules that the handoff lacks, as list entries. */
  readonly pinnedRules: readonly string[];
  /** Only PRDs and briefs have coverage. */
  readonly gate: GateReport;
  readonly logPath?: string;
  /** The issue that a checkpoint in the bridge format is about, and the list that holds its steps. */
  readonly bridge?: { readonly issue: string; readonly todolist?: string };
  /** A brief's main handoff, from the root, and the heading that its result goes under. */
  readonly brief?: { readonly parent?: string; readonly resultHeading: string };
  readonly sideTasks: readonly SideTask[];
  /** The handoff, entry by entry. That of a PRD lacks what `steps`, `gate` and `recap` tell. */
  readonly excerpts: readonly HandoffExcerpt[];
  /** Absent without a LOG. */
  readonly recap?: Recap;
  /** The most characters that the briefing may have, or 0 for no limit. */
  readonly budget: number;
}

/** The three to five lines on which work in the bridge format resumes. The last two are left out when empty. */
export function checkpointLines({ bridge, sections, steps }: ResumeReport): CheckpointLine[] {
  const { "in-progress": inProgress = "", blockers = "", "ruled-out": ruledOut = "" } = sections;
  const next = steps.filter(({ text }) => !entriesIn(inProgress).includes(text) && !entriesIn(blockers).includes(text));
  const lines: CheckpointLine[] = [
    { key: "issue", text: bridge?.issue ?? "" },
    { key: "in-progress", text: entriesIn(inProgress).join("; ") },
    { key: "next", text: next.map(({ title }) => title).join("; ") },
    { key: "blocked", text: entriesIn(blockers).join("; ") },
    { key: "ruled-out", text: entriesIn(ruledOut).join("; ") },
  ];
  return lines.filter(({ text }, index) => index < 3 || text).map(({ key, text }) => ({ key, text: oneLine(text) }));
}

export interface CheckpointLine {
  readonly key: "issue" | "in-progress" | "next" | "blocked" | "ruled-out";
  readonly text: string;
}

function entriesIn(section: string): string[] {
  return section.split("\n\n").filter(Boolean);
}
