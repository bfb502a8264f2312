// Drift and evidence in the briefing's English. People read them through wording/drift.ts.
import type { Basis, Caveat } from "../../handoff/handoff";
import { FIELD_LABELS } from "../../handoff/prd/vocabulary";
import type { Failure } from "../../platform/errors";
import { oneLine } from "../../platform/text";
import { type Drift, type FileDrift, shortCommit } from "./drift";
import type { Evidence } from "./step-status";

const LISTED_FILES = 40;

const BASES: Readonly<Record<Basis, string>> = {
  snapshot: "Compared with the snapshot taken at the save.",
  "stated-date": "There is no snapshot, so this goes by the date that the handoff states.",
  "last-commit": "There is no snapshot or date, so this goes by the handoff's last commit.",
  "file-time": "There is no snapshot, date or commit, so this goes by the time of the handoff's file.",
};

const CAVEATS: Readonly<Record<Caveat, string>> = {
  "no-git": "Git could not be asked, so only the files that the handoff names or its session edited were compared.",
  "commit-missing":
    "The commit of the save is not in this clone (rebased, squashed or never fetched), so the comparison is approximate.",
  diverged: "The commit of the save does not lead to HEAD (a rebase, a reset or another branch).",
  "snapshot-cut":
    "Too many files were uncommitted at the save to record them all, so some were compared by their times.",
  "history-cut":
    "The history here does not reach back to the save, so committed changes may be missing from this list.",
};

export function briefDrift(drift: Drift): string {
  const { basis, caveats, branch, head, commits, commitCount, files, fileCount, movedFrom } = drift;
  const now = branch.current ?? `a detached HEAD at ${shortCommit(head ?? "")}`;
  const lines = [...caveats.map((caveat) => CAVEATS[caveat])];
  if (movedFrom)
    lines.push(
      `The project has moved from ${oneLine(movedFrom)}. Read the handoff's absolute paths from the new root.`,
    );
  if (branch.changed)
    lines.push(`The branch has changed: the handoff was saved on ${oneLine(branch.saved ?? "")}, and this is ${now}.`);
  else if (branch.current ?? head) lines.push(`On ${now}.`);
  if (commitCount > 0)
    lines.push(
      listed(
        `New commits (${commitCount}):`,
        commits.map(({ id, subject }) => `${shortCommit(id)} ${oneLine(subject)}`),
        commitCount,
      ),
    );
  if (fileCount > 0)
    lines.push(listed(`Changed files (${fileCount}):`, files.slice(0, LISTED_FILES).map(briefFile), fileCount));
  if (commitCount + fileCount === 0) lines.push("No new commits or changed files were found.");
  return [BASES[basis], ...lines].map((line) => `- ${line}`).join("\n");
}

function listed(title: string, entries: readonly string[], count: number): string {
  return [title, ...entries, ...(count > entries.length ? [`and ${count - entries.length} more`] : [])].join("\n  - ");
}

function briefFile({ path, change, to }: FileDrift): string {
  return oneLine(`${path} was ${change}${to ? ` to ${to}` : ""}`);
}

export function briefGuessedTexts(problems: readonly Failure[]): string {
  return problems
    .filter((problem) => problem.code === "uncertain-encoding")
    .map(
      ({ path }) =>
        `${oneLine(path)} is not valid UTF-8 or UTF-16, so characters in its text here may be wrong. Tell the user, and do not edit it before they have saved it as UTF-8.`,
    )
    .join("\n");
}

export function briefEvidence(evidence: Evidence): string {
  switch (evidence.kind) {
    case "file":
      return `${briefFile(evidence)} since the save.`;
    case "finished":
      return "Its task or plan item is marked as done.";
    case "blocked":
      return evidence.text
        ? `Ask the user to decide first: ${oneLine(evidence.text)}`
        : "The handoff marks it as blocked.";
    case "fields-missing":
      return `It does not give: ${evidence.fields.map((field) => FIELD_LABELS.en[field]).join(", ")}.`;
    case "pointer":
      return "It only points elsewhere.";
    case "changed-earlier":
      return "Its files changed before this save, so it may be done.";
    case "guessed":
      return "This is a guess: the handoff does not call it a next step. Ask the user before you take it up.";
    case "few-words":
      return "It says too little to act on.";
  }
}
