import { basename } from "node:path";
import { t } from "@vscode/l10n";
import { agentName } from "../../agents";
import { describeFailure } from "../../platform/wording";
import { WHOLE_PROJECT } from "../../project/modules";
import type { ExtractReport, Notice } from "../extract/publish";
import type { Saved } from "./announce";
import type { SaveInput, SaveQuestion } from "./destination";

export interface WordedAnswer {
  readonly label: string;
  /** To add to the input of the next try. */
  readonly input: Partial<SaveInput>;
  /** The same on the command line. */
  readonly flag: string;
}

export interface WordedQuestion {
  readonly message: string;
  readonly choices: readonly WordedAnswer[];
}

export function describeQuestion(question: SaveQuestion): WordedQuestion {
  switch (question.code) {
    case "session":
      return {
        message: t("Which session should be saved? Several are at work in this project."),
        choices: question.sessions.map(({ id, agent, title }) => ({
          label: `${agentName(agent)}: ${title}`,
          input: { session: id },
          flag: option("--session", id),
        })),
      };
    case "no-edits":
      return {
        message: question.isBoundary
          ? t("The session edited no files, so its project is a guess. Save the handoff in {0}?", question.root)
          : t(
              "Where should the handoff go? The session edited no files, and {0} is not a repository or a workspace.",
              question.root,
            ),
        choices: [
          ...question.projects.map((project) => ({
            label: basename(project),
            input: { project },
            flag: option("--project", project),
          })),
          { label: t("Save in {0}", question.root), input: { project: question.root }, flag: "--yes" },
        ],
      };
    case "module":
      return {
        message:
          question.reason === "tie"
            ? t(
                "The session edited these modules equally often: {0}. Which one is the handoff for?",
                question.modules.join(", "),
              )
            : t("The session edited no module of {0}. Which one is the handoff for?", question.root),
        choices: [
          ...question.modules.map((module) => ({ label: module, input: { module }, flag: option("--module", module) })),
          {
            label: t("The whole project"),
            input: { module: WHOLE_PROJECT },
            flag: question.reason === "tie" ? `--module ${WHOLE_PROJECT}` : "--yes",
          },
        ],
      };
    case "overwrite":
      return { message: describeOverwrite(question), choices: [replaceChoice()] };
    case "other-format":
      return describeOtherFormat(question);
  }
}

/** Quoted, since a folder's name comes from the repository and the flag may be pasted into a shell. */
function option(name: string, value: string): string {
  if (/^[\p{L}\p{N}/][\p{L}\p{N}_./-]*$/u.test(value)) return `${name} ${value}`;
  return `${name}='${value.replaceAll("'", "'\\''")}'`;
}

function replaceChoice(): WordedAnswer {
  return { label: t("Archive it and save a new handoff"), input: { force: true }, flag: "--force" };
}

function describeOverwrite(question: Extract<SaveQuestion, { code: "overwrite" }>): string {
  switch (question.reason) {
    case "recent":
      return t("Another session wrote {0} less than five minutes ago. Replace it?", question.path);
    case "branch":
      return t("{0} is another session's handoff, from the branch {1}. Replace it?", question.path, question.branch);
    case "other-work":
      return t("{0} is not the handoff that this session resumed. Replace it?", question.path);
  }
}

function describeOtherFormat({ path, format }: Extract<SaveQuestion, { code: "other-format" }>): WordedQuestion {
  if (!format) return { message: t("{0} cannot be read as a handoff. Replace it?", path), choices: [replaceChoice()] };
  return {
    message: t("{0} is a handoff in another format. What should become of it?", path),
    choices: [
      { label: t("Convert it, keeping all of its text"), input: { convert: true }, flag: "--convert" },
      replaceChoice(),
    ],
  };
}

/** The summary of a save, a sentence to a line. The first line stands on its own. */
export function describeSave(saved: Saved): string[] {
  const { format, handoff_path, log_path, archived_path, items_total, coverage, notices } = saved;
  const open = coverage.unreferenced.length;
  const steps = coverage.incompleteSteps.length;
  return [
    format === "brief" ? t("Saved the brief to {0}.", handoff_path) : t("Saved the handoff to {0}.", handoff_path),
    describeSessionChoice(saved),
    t("LOG: {0} (items: {1}, to account for: {2}).", log_path, items_total, coverage.total),
    ...(archived_path ? [t("The previous version is kept in {0}.", archived_path)] : []),
    ...(open > 0 ? [t("Items still to file: {0} of {1}.", open, coverage.total)] : []),
    ...(steps > 0 ? [t("Next steps still to complete: {0}.", steps)] : []),
    ...coverage.waived.map(({ id, reason }) => t("Waived {0}: {1}", id, reason)),
    ...notices.map(describeNotice),
  ];
}

export function describeSessionChoice({ agent, title, chosen_by: by }: ExtractReport): string {
  return by === "newest"
    ? t("Session: “{0}” of {1}. It is the newest here, which is a guess.", title, agentName(agent))
    : t("Session: “{0}” of {1}.", title, agentName(agent));
}

export function describeNotice(notice: Notice): string {
  switch (notice.code) {
    case "log-archived":
      return t("The LOG had been edited, so it was written afresh. The edited one is kept in {0}.", notice.path);
    case "manifest-rebuilt":
      return t("The manifest was broken, so it was rebuilt from the LOG. The broken one is kept in {0}.", notice.path);
    case "quotes-in-git":
      return t(
        "{0} quotes what you typed ({1} statements), and git does not ignore it. Read it before you commit it.",
        notice.path,
        notice.count,
      );
    case "reader-outdated":
      return t(
        "{0} wrote records that Handoff does not know ({1}). If they hold words of yours, those are missing from the LOG: update Handoff.",
        [agentName(notice.agent), notice.version ?? []].flat().join(" "),
        notice.kinds.join(", "),
      );
    case "damaged-lines":
      return t(
        "The transcript has damaged lines ({0}). Whatever could not be recovered from them is missing from the LOG.",
        notice.count,
      );
    case "failure":
      return describeFailure(notice.failure);
  }
}
