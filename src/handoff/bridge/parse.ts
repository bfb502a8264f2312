import type { MarkdownDocument } from "../../markdown/document";
import { plainText } from "../../markdown/inline";
import { textOf } from "../../markdown/spans";
import type { HandoffOutline, Section, SectionRole, Step } from "../handoff";
import { type Checkpoint, fieldValue, positionEntries, positionValues, readCheckpoint } from "./checkpoint";
import type { BridgePart, PositionKey } from "./vocabulary";

const PART_ROLES: Readonly<Record<BridgePart, SectionRole>> = {
  session: "technical",
  decisions: "decisions",
  position: "next-steps",
  threads: "extra",
};

const POSITION_ROLES: readonly [PositionKey, SectionRole][] = [
  ["inProgress", "in-progress"],
  ["blocked", "blockers"],
  ["ruledOut", "ruled-out"],
];

/** By its first heading, or, where that was lost, by `next_steps` spelt as a key beside another of its headings. */
export function isBridge(document: MarkdownDocument): boolean {
  const known = readCheckpoint(document).sections.filter(({ part }) => part);
  if (known.some(({ part }) => part === "session")) return true;
  return known.some(({ title }) => title === "next_steps") && known.some(({ part }) => part !== "position");
}

/** The labelled lines of `next_steps` are sections too, inside that one, so that every format is reported alike. */
export function parseBridge(document: MarkdownDocument): HandoffOutline {
  const checkpoint = readCheckpoint(document);
  const [date, branch, title, summary] = ["ended_at", "branch", "issue_title", "auto_session_summary"].map((key) =>
    fieldValue(checkpoint, key),
  );
  const headed = checkpoint.sections.map(({ part, ...section }): Section => ({
    ...section,
    roles: part ? [PART_ROLES[part]] : [],
  }));
  return {
    language: checkpoint.language,
    title: title ?? "",
    header: { ...(date && { date }), ...(branch && { branch }) },
    summary: summary ?? title ?? "",
    sections: [...headed, ...labelledSections(checkpoint)].sort((a, b) => a.heading.start - b.heading.start),
    steps: (["inProgress", "next", "blocked"] as const).flatMap((key) => stepsOf(checkpoint, key)),
  };
}

function labelledSections(checkpoint: Checkpoint): Section[] {
  return POSITION_ROLES.flatMap(([key, role]) => {
    const [first] = positionEntries(checkpoint, key);
    return positionValues(checkpoint, key).map((body) => ({
      title: first?.label ?? "",
      roles: [role],
      heading: { start: body.start, end: body.start },
      body,
    }));
  });
}

function stepsOf(checkpoint: Checkpoint, key: PositionKey): Step[] {
  return positionValues(checkpoint, key).map((span) => ({
    title: plainText(textOf(checkpoint.document.prose, span)),
    titleSpan: span,
    span,
    done: false,
    trivial: false,
    blocked: key === "blocked",
    fields: {},
  }));
}
