import { t } from "@vscode/l10n";
import type { Basis, Caveat } from "../../handoff/handoff";
import { oneLine } from "../../platform/text";
import { describeField } from "../gate/wording";
import { type Drift, type FileDrift, shortCommit } from "./drift";
import type { Evidence, StepStatus } from "./step-status";

export function describeStatus(status: StepStatus): string {
  switch (status) {
    case "missing-files":
      return t("Missing files");
    case "changed":
      return t("Changed");
    case "blocked":
      return t("Blocked");
    case "thin":
      return t("Thin");
    case "ready":
      return t("Ready");
  }
}

export function describeEvidence(evidence: Evidence): string {
  switch (evidence.kind) {
    case "file":
      return describeFileDrift(evidence);
    case "finished":
      return t("Its task or plan item is marked as done.");
    case "blocked":
      return evidence.text ? t("To decide first: {0}", oneLine(evidence.text)) : t("The handoff marks it as blocked.");
    case "fields-missing":
      return t("Not filled in: {0}.", evidence.fields.map(describeField).join(", "));
    case "pointer":
      return t("It only points elsewhere.");
    case "changed-earlier":
      return t("Its files changed before this save, so it may be done.");
    case "guessed":
      return t("This is a guess: the handoff does not call it a next step.");
    case "few-words":
      return t("It says too little to act on.");
  }
}

export function describeFileDrift(file: FileDrift): string {
  return `${file.path}: ${describeChange(file)}`;
}

export function describeChange({ change, to = "" }: FileDrift): string {
  switch (change) {
    case "added":
      return t("added");
    case "modified":
      return t("modified");
    case "deleted":
      return t("deleted");
    case "renamed":
      return t("renamed to {0}", to);
  }
}

export function describeCommitCount(count: number): string {
  return count === 1 ? t("1 new commit") : t("{0} new commits", count);
}

export function describeFileCount(count: number): string {
  return count === 1 ? t("1 changed file") : t("{0} changed files", count);
}

/** Where HEAD is, and where it was if that differs. Undefined without git. */
export function describeBranch({ branch: { saved = "", current, changed }, head }: Drift): string | undefined {
  if (current !== null)
    return changed ? t("Saved on {0}; you are now on {1}.", saved, current) : t("On branch {0}.", current);
  if (head === undefined) return undefined;
  return changed
    ? t("Saved on {0}; HEAD is now detached at {1}.", saved, shortCommit(head))
    : t("HEAD is detached at {0}.", shortCommit(head));
}

/** What makes the comparison less than exact. */
export function describeDoubts({ basis, caveats, movedFrom }: Drift): string[] {
  return [
    ...(movedFrom === undefined ? [] : [t("The project has moved from {0}.", movedFrom)]),
    ...caveats.map(describeCaveat),
    ...(basis === "snapshot" ? [] : [describeBasis(basis)]),
  ];
}

function describeBasis(basis: Exclude<Basis, "snapshot">): string {
  switch (basis) {
    case "stated-date":
      return t("There is no snapshot, so this goes by the date that the handoff states.");
    case "last-commit":
      return t("There is no snapshot or date, so this goes by the handoff's last commit.");
    case "file-time":
      return t("There is no snapshot, date or commit, so this goes by the time of the file.");
  }
}

function describeCaveat(caveat: Caveat): string {
  switch (caveat) {
    case "no-git":
      return t(
        "Git is not available here, so only the files that the handoff names or its session edited were compared.",
      );
    case "commit-missing":
      return t("The commit of the save is not in this clone, so the comparison is approximate.");
    case "diverged":
      return t("The commit of the save does not lead to HEAD: there was a rebase, a reset or a change of branch.");
    case "snapshot-cut":
      return t("Too many files were uncommitted at the save to record them all, so some were compared by their times.");
    case "history-cut":
      return t("The history does not reach back to the save, so committed changes may be missing.");
  }
}
