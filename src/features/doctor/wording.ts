import { t } from "@vscode/l10n";
import { agentName, AGENTS } from "../../agents";
import { describeFailure } from "../../platform/wording";
import { OFF_SWITCH } from "../hooks/event";
import { describeNotice } from "../save/wording";
import type { InspectedPart } from "../setup/inspect";
import type { AgentHealth, DoctorReport, Problem } from "./doctor";

/** The report as lines of plain text. */
export function describeReport(report: DoctorReport): string[] {
  const sessions = AGENTS.flatMap(({ id, name }) => {
    const count = report.sessions[id];
    return count ? [`${name} ${count}`] : [];
  });
  const failures = report.hook_failures.map(({ at, agent, event, reason }) => `  ${at} ${agent} ${event}: ${reason}`);
  return [
    t("Handoff {0}", report.version),
    t("State folder: {0}", report.state_folder),
    ...(report.launcher ? [t("Launcher: {0}", report.launcher)] : []),
    t("Project: {0}", report.project_root),
    sessions.length > 0 ? t("Sessions found: {0}", sessions.join(", ")) : t("No session was found for this project."),
    t("Open batons: {0}", report.open_batons),
    ...report.agents.flatMap((agent) => ["", ...describeAgent(agent)]),
    "",
    report.problems.length > 0 ? t("Problems:") : t("No problem was found in the set-up."),
    ...report.problems.map((problem) => `  ${describeProblem(problem)}`),
    ...(failures.length > 0 ? ["", t("Hooks that failed, newest first:"), ...failures] : []),
  ];
}

function describeAgent({ agent, folder, found, installed, parts, last_hook: lastHook }: AgentHealth): string[] {
  const name = agentName(agent);
  const ran = lastHook ? [`  ${t("A hook last ran at {0}.", lastHook)}`] : [];
  if (!installed) {
    const line = found ? t("{0}: found in {1}, not set up", name, folder) : t("{0}: not found in {1}", name, folder);
    return [line, ...ran];
  }
  const lines = parts.map((part) => `  ${partName(part)}: ${stateName(part)} (${part.path})`);
  return [t("{0}: set up", name), ...lines, ...(lastHook ? ran : [`  ${t("No hook has run lately.")}`])];
}

function partName({ kind }: InspectedPart): string {
  return { skill: t("Skill"), hooks: t("Hooks"), mcp: t("MCP server") }[kind];
}

function stateName({ state }: InspectedPart): string {
  const names = {
    installed: t("installed"),
    outdated: t("out of date"),
    absent: t("missing"),
    foreign: t("your own"),
    broken: t("unreadable"),
  };
  return names[state];
}

export function describeProblem(problem: Problem): string {
  switch (problem.code) {
    case "failure":
      return describeFailure(problem.failure);
    case "reader-outdated":
      return describeNotice(problem);
    case "incomplete":
      return t("Part of the set-up of {0} is missing. Set it up again.", agentName(problem.agent));
    case "outdated":
      return t("The set-up of {0} is out of date. Set it up again.", agentName(problem.agent));
    case "launcher-missing":
      return t("{0} is missing, so agents cannot run Handoff. Set up an agent again.", problem.path);
    case "runtime-gone":
      return t("{0}, which ran Handoff for the agents, is gone. Set up an agent again.", problem.path);
    case "runtime-differs":
      return t("Agents run another build of Handoff than this one. Set up an agent again to give them this one.");
    case "hooks-off":
      return t("Hooks are turned off by {0}. Unset it to turn them on.", OFF_SWITCH);
    case "damaged-batons":
      return t("Part of {0} cannot be read. The next baton sets the file aside and keeps the rest.", problem.path);
  }
}
