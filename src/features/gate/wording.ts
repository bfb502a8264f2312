import { t } from "@vscode/l10n";
import type { StepField } from "../../handoff/handoff";
import { oneLine, shorten } from "../../platform/text";
import { describeFailure } from "../../platform/wording";
import { stepTitleOf } from "../../project/plans/plan";
import { redact } from "../../secrets/redact";
import type { RefusedFile } from "./check";
import type { Contradiction, Coverage, Fault, Finding } from "./finding";

type Of<Code extends Fault["code"]> = Extract<Finding, { code: Code }>;

/** What is wrong and how to mend it, on one line. It never holds a secret, even where it quotes the handoff. */
export function describeFinding(finding: Finding): string {
  return redact(sentence(finding)).replace(/\p{Cc}/gu, " ");
}

function sentence(finding: Finding): string {
  switch (finding.code) {
    case "unreferenced-id":
      return describeUnreferenced(finding);
    case "citation-dump":
      return finding.reason === "too-many"
        ? t(
            "More than {0} of your statements are cited in one place, so none of them counts. Cite each where it is discussed.",
            finding.limit,
          )
        : t("There are fewer words than ids here, so the ids do not count. Say what each item means for the work.");
    case "unknown-id":
      return t("The LOG has no item {0}. Correct the id, or refresh the LOG if the item is new.", listIds(finding.ids));
    case "quote-mismatch":
      return t(
        "These words are not in {0}. Quote the item as it is, or drop the quotation marks.",
        listIds(finding.ids),
      );
    case "step-field-missing":
      return t(
        "The step “{0}” lacks: {1}. Fill that in, or end its title with (trivial).",
        clip(finding.title),
        finding.fields.map(describeField).join(", "),
      );
    case "step-pointer":
      return t("This action only points elsewhere. Say here what to do, for a reader with no context.");
    case "step-already-done":
      return t("“{0}” is a finished task or plan item. Move it to What Was Done.", clip(finding.title));
    case "plan-mismatch":
      return describePlanMismatch(finding);
    case "conflict-marker":
      return finding.stray
        ? t("This marker is left over from a merge. Check the lines around it, and remove it.")
        : t("A merge left two versions of this passage. Keep one of them, or both.");
    case "citation-weak":
      return t(
        "This passage shares nothing with what it cites. Say what the user said or decided there, or waive the ids.",
      );
    case "claim-unsupported":
      return describeContradiction(finding.evidence);
    case "section-empty":
      if (finding.step !== undefined) return t("Step {0} has no title.", finding.step + 1);
      return finding.section === "summary"
        ? t("The Summary is empty. Say in a line what the work is.")
        : t("Next Steps is empty. Add a step, or write that there is none.");
    case "handoff-replaced":
      return t(
        "The handoff that was saved here has been emptied or overwritten. Restore it from {0}, or delete that copy to keep this text.",
        finding.copy,
      );
    case "placeholder":
      return t("This placeholder has not been filled in. Replace it or remove it.");
    case "section-missing":
      return finding.section === "summary"
        ? t("There is no Summary section. Add one that says where the work stands.")
        : t("There is no Next Steps section. Add one, even if it only says that nothing is left.");
    case "home-path":
      return t(
        "{0} depends on whose home folder it is, and agents' file tools do not expand it. Use an absolute path.",
        finding.path,
      );
    case "log-edited":
      return t("The LOG differs from what was generated. Refresh it; the edited one is archived.");
    case "log-behind":
      return finding.count === 1
        ? t("The session has 1 direction newer than the LOG. Refresh the LOG or save again to include it.")
        : t(
            "The session has {0} directions newer than the LOG. Refresh the LOG or save again to include them.",
            finding.count,
          );
    case "secret":
      return t("This looks like a secret ({0}). Redact it, and rotate it if the file was shared.", finding.kind);
    case "stale-path":
      return t("{0} existed when this handoff was written and is gone. Correct the path or remove it.", finding.path);
    case "broken-manifest":
    case "broken-plan":
    case "broken-config":
    case "broken-encoding":
      return describeFailure(finding.failure);
    case "bridge-heading":
      return finding.reason === "missing"
        ? t("The heading “{0}” is missing. A checkpoint has exactly one of each.", finding.heading)
        : t("The heading “{0}” is repeated. Update the first one in place instead of appending.", finding.heading);
    case "bridge-length":
      return t(
        "This checkpoint has {0} lines, and the limit is {1}. Keep pointers here and move the detail out.",
        finding.lines,
        finding.limit,
      );
    case "bridge-session-id":
      return t("session_id must be a date and a slug, such as 2026-03-14-invoice-retry.");
    case "bridge-open-threads":
      return t("There are {0} open threads, and the limit is {1}. Drop the oldest.", finding.count, finding.limit);
    case "bridge-banned-word":
      return t("“{0}” is on this project's list of banned words. Reword the line.", finding.word);
    case "bridge-ruled-out-lost":
      return t(
        "“{0}” was ruled out in the last commit and is no longer listed. Put it back so that nobody tries it again.",
        clip(finding.entry),
      );
    case "bridge-repeats-steps":
      return t("This repeats steps from todolist.md. Give only the position here, such as “step 3/5”.");
  }
}

function describeUnreferenced({ ids, reason, excerpt }: Of<"unreferenced-id">): string {
  const id = listIds(ids);
  switch (reason) {
    case "absent":
      return t(
        "{0} is missing from the handoff. Cite it (write its id in brackets where it applies) or waive it (say why it can be left out): “{1}”",
        id,
        excerpt,
      );
    case "unseen":
      return t(
        "{0} is cited only in a comment, hidden HTML, an image or a link's target, where no reader sees it: “{1}”",
        id,
        excerpt,
      );
    case "unfiled":
      return ids.length > 1
        ? t(
            "{0} of your statements are not filed yet. Move each to the section where it belongs, or waive it.",
            ids.length,
          )
        : t("{0} is not filed yet. Cite it in a section or waive it: “{1}”", id, excerpt);
    case "dumped":
      return t("{0} is cited only in a bare list of ids, which does not count: “{1}”", id, excerpt);
    case "no-reason":
      return t("{0} is waived without a reason. Say why it can be left out: “{1}”", id, excerpt);
  }
}

function describePlanMismatch({ item, part }: Of<"plan-mismatch">): string {
  const name = item.id || clip(item.title);
  switch (part) {
    case "missing":
      return t("The open plan item “{0}” is not among the next steps. Add it.", clip(stepTitleOf(item)));
    case "title":
      return t("This step must have the plan's id and title: “{0}”", clip(stepTitleOf(item)));
    case "doneWhen":
      return t("Done when must have the words of plan item {0}: “{1}”", name, clip(item.doneWhen ?? ""));
    case "openDecision":
      return t("Open decision must have the words of plan item {0}: “{1}”", name, clip(item.openDecision ?? ""));
  }
}

export function describeField(field: StepField): string {
  switch (field) {
    case "action":
      return t("Action");
    case "doneWhen":
      return t("Done when");
    case "problem":
      return t("Problem");
    case "likelyFiles":
      return t("Likely files");
    case "openDecision":
      return t("Open decision");
  }
}

/** Why a handoff was not checked, with its path. */
export function describeRefusal({ path, failure }: RefusedFile): string {
  return "path" in failure ? describeFailure(failure) : `${path}: ${describeFailure(failure)}`;
}

/** Such as "31 of 34 referenced, 1 waived, 2 steps incomplete". */
export function describeCoverage({ known, total, referenced, waived, incompleteSteps }: Coverage): string {
  const parts = [known ? t("{0} of {1} referenced", referenced.length, total) : t("Coverage unknown (no LOG)")];
  if (waived.length > 0) parts.push(t("{0} waived", waived.length));
  if (incompleteSteps.length === 1) parts.push(t("1 step incomplete"));
  if (incompleteSteps.length > 1) parts.push(t("{0} steps incomplete", incompleteSteps.length));
  return parts.join(", ");
}

function listIds(ids: readonly string[]): string {
  return (ids.length > 5 ? [...ids.slice(0, 3), "…", ...ids.slice(-1)] : ids).join(", ");
}

/** Redacts before it cuts, as half a secret is no longer recognised. */
function clip(text: string): string {
  return shorten(oneLine(redact(text)), 160);
}

function describeContradiction(evidence: Contradiction): string {
  switch (evidence.kind) {
    case "failed": {
      const { command, error, item } = evidence.check;
      const detail = [error?.split("\n", 1)[0], item && `[${item}]`].filter(Boolean).join(" ");
      return t("This says that checks pass, but the last run of “{0}” failed: {1}", command, detail);
    }
    case "undone":
      return t("The commit {0} was undone later in the session.", evidence.name);
    case "amended":
      return t("The commit {0} was amended, and has another id now.", evidence.name);
    case "absent":
      return t("The repository has no {0}, and the session did not make it.", evidence.name);
    case "uncommitted":
      return t("The session made no commit, and the files that it edited are uncommitted.");
  }
}
