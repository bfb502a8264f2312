import { t } from "@vscode/l10n";
import { type Failure, HandoffError, reasonOf } from "./errors";

/** A sentence for anything that was thrown, never a stack. */
export function describeError(error: unknown): string {
  return error instanceof HandoffError ? describeFailure(error.failure) : t("Unexpected error: {0}", reasonOf(error));
}

/** The cause of a failure, then the way out. */
export function describeFailure(failure: Failure): string {
  switch (failure.code) {
    case "no-session":
      if (failure.unreadable)
        return t(
          "No agent session was found for {0}, but some could not be read. {1}",
          failure.cwd,
          describeFailure(failure.unreadable),
        );
      return t(
        "No agent session was found for {0}. Work with an agent in that folder first, or name a transcript file.",
        failure.cwd,
      );
    case "unknown-session":
      return t("No session has the id {0}. List the sessions to see their ids.", failure.id);
    case "foreign-transcript":
      return t(
        "{0} is not a transcript of {1} or {2}. Pick a session file of one of them.",
        failure.path,
        failure.agents.slice(0, -1).join(", "),
        failure.agents.at(-1) ?? "",
      );
    case "empty-transcript":
      return t("{0} holds no conversation yet. Send the agent a prompt, or pick another session.", failure.path);
    case "newer-transcript":
      return t(
        "{0} has activity but no user message that Handoff recognises. Its format may be newer than the {1} reader: update Handoff.",
        failure.path,
        [failure.agent, failure.version ?? []].flat().join(" "),
      );
    case "helper-transcript":
      return t(
        "{0} is a run that {1} started by itself, and holds no words of yours. Pick another session.",
        failure.path,
        failure.agent,
      );
    case "agent-failed":
      return [describeAgentFailure(failure), failure.detail ?? []].flat().join(" ");
    case "changed-meanwhile":
      return t("{0} was changed in the meantime, so nothing was written. Try again.", failure.path);
    case "unknown-cursor":
      return t("That cursor is not from the last reply. Ask again without one.");
    case "not-found":
      return t("{0} does not exist. Check the path.", failure.path);
    case "not-a-file":
      return t("{0} is not a regular file. Name a file.", failure.path);
    case "not-a-folder":
      return t("{0} is not a folder. Name a folder.", failure.path);
    case "not-text":
      return t("{0} is not a text file. Name a Markdown file.", failure.path);
    case "uncertain-encoding":
      return t(
        "{0} is not valid UTF-8 or UTF-16, so its characters can only be guessed, and Handoff will not rewrite it or copy from it. Reopen it in its own encoding and save it as UTF-8.",
        failure.path,
      );
    case "unreadable":
      return t("{0} cannot be read ({1}). Check its permissions.", failure.path, failure.reason);
    case "read-only":
      return t(
        "{0} cannot be written because it or its folder is read-only. Allow writing there and try again.",
        failure.path,
      );
    case "disk-full":
      return t("{0} cannot be written because the disk is full. Free some space and try again.", failure.path);
    case "unwritable":
      return t("{0} cannot be written ({1}). Check that path and try again.", failure.path, failure.reason);
    case "too-large":
      return t(
        "{0} is larger than the limit of {1} MiB. Split or shorten it.",
        failure.path,
        failure.limitBytes / 2 ** 20,
      );
    case "too-deep":
      return t("Quotes or lists are nested more than {0} levels deep. Flatten them.", failure.limit);
    case "too-many-parts":
      return t(
        "The text has more than {0} lines, blocks, brackets and tags in all. Split or shorten it.",
        failure.limit,
      );
    case "locked":
      return t("Another Handoff process is still writing to {0}. Try again when it has finished.", failure.path);
    case "outside-project":
      return t(
        "{0} leads outside {1}, so Handoff will not use it. Replace the link or path with one inside.",
        failure.path,
        failure.root,
      );
    case "broken-manifest":
      return t(
        "The manifest {0} is broken ({1}). Save the session again to rebuild it from the LOG.",
        failure.path,
        failure.reason,
      );
    case "broken-plan":
      return t(
        "The plan file {0} is broken ({1}), so its items were left out. Repair it and save again.",
        failure.path,
        failure.reason,
      );
    case "broken-config":
      return t(
        "The settings file {0} is not valid ({1}). Repair it and try again; it was left as it is.",
        failure.path,
        failure.reason,
      );
    case "newer-format":
      return t(
        "{0} has format version {1}, which is newer than this release reads. Update Handoff.",
        failure.path,
        failure.version,
      );
    case "unknown-module":
      return t("This project has no module named {0}. Choose one of: {1}.", failure.module, failure.modules.join(", "));
    case "unknown-items":
      return t("The LOG has no item {0}. Open the LOG to see its ids.", failure.ids.join(", "));
    case "needs-sqlite":
      return t(
        "The {0} sessions in {1} need Node 22.13 or later. Other agents' sessions work on this one.",
        failure.agent,
        failure.path,
      );
    case "unknown-schema":
      return t(
        "{0} is not laid out as the {1} reader expects. Its format may be newer: update Handoff.",
        failure.path,
        failure.agent,
      );
    case "many-sessions":
      return t("{0} holds many sessions. Name one with --session, or add # and its id to the path.", failure.path);
    case "not-installed":
      return t("{0} was not found: there is no {1} on the PATH.", failure.agent, failure.program);
    case "unknown-ref":
      return t("No session has the item {0}. Search gives refs, such as d3@1a2b3c4d.", failure.ref);
    case "invalid-query":
      return failure.part === "date" ? t("Give the date as 2026-03-14.") : t("Give at least one word to search for.");
    case "invalid-rule":
      return {
        length: t("A rule needs some words, and at most 2,000 characters. Pin the sentence that matters."),
        "not-the-users": t("Those are the agent's words. Pin a statement of your own, or type the rule."),
        unknown: t("No rule has those words. `handoff rules` lists them."),
        several: t("Several rules have those words. Give more of the one that you mean."),
      }[failure.reason];
    case "goal-missing":
      return t("A brief needs a goal. Say what the side task is for.");
    case "needs-format":
      return t(
        "{0} is only for the format {1}, so nothing was saved. Ask for that format, or leave it out.",
        failure.option,
        failure.format,
      );
    case "not-a-brief":
      return t("{0} is not a brief. Pick a file from .claude/handoffs.", failure.path);
    case "no-handoff":
      return t("No handoff was found in {0}. Save one first.", failure.cwd);
    case "no-log":
      return t("The LOG of {0} is not on this machine. Save its session here to bring it back.", failure.path);
    case "unknown-baton":
      return t("No baton has the id {0}. List the batons and give the whole id.", failure.id);
    case "invalid-baton":
      return t("The baton is not valid ({0}). Correct it and try again.", failure.reason);
    case "bridge-invalid":
      return t(
        "Nothing was written, as the checkpoint would break its rules. {0} Mend HANDOFF.md or todolist.md and save again.",
        failure.rules.join(" "),
      );
    case "git-failed":
      return t("git failed: {0}", failure.reason);
    case "untrusted":
      return t("This is turned off in Restricted Mode. Trust the workspace to use it.");
  }
}

const MINUTE_MS = 60_000;

/** How long ago an ISO time was, short enough for a list. */
export function describeAge(time: string, now: Date): string {
  const minutes = Math.floor((now.getTime() - Date.parse(time)) / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  if (Number.isNaN(minutes)) return t("at an unknown time");
  if (minutes < 1) return t("just now");
  if (hours < 1) return t("{0} min ago", minutes);
  return hours < 48 ? t("{0} h ago", hours) : t("{0} days ago", Math.floor(hours / 24));
}

export function describeBytes(bytes: number): string {
  if (bytes < 999_500) return t("{0} kB", Math.max(1, Math.round(bytes / 1e3)));
  return bytes < 999_500_000 ? t("{0} MB", Math.round(bytes / 1e6)) : t("{0} GB", (bytes / 1e9).toFixed(1));
}

/** 950, 1.3k, 152k, 1.2M. */
export function shortCount(tokens: number): string {
  if (tokens < 1000) return String(tokens);
  if (tokens < 9950) return `${Math.round(tokens / 100) / 10}k`;
  return tokens < 999_500 ? `${Math.round(tokens / 1000)}k` : `${Math.round(tokens / 100_000) / 10}M`;
}

function describeAgentFailure({ agent, cause }: Extract<Failure, { code: "agent-failed" }>): string {
  switch (cause) {
    case "missing":
      return t("{0} is not installed, or is not on the PATH.", agent);
    case "logged-out":
      return t("{0} is not logged in. Start it once and log in.", agent);
    case "quota":
      return t("The quota of {0} has run out. Try later, or use another agent.", agent);
    case "too-old":
      return t("{0} is too old to run with its tools off. Update it.", agent);
    case "timeout":
      return t("{0} did not answer in time, and was stopped.", agent);
    case "other":
      return t("{0} failed.", agent);
  }
}
