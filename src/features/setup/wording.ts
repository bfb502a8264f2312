import { t } from "@vscode/l10n";
import { agentName, setupOf } from "../../agents";
import { describePatch } from "../../secrets/patch";
import type { AgentId } from "../../sessions/session";
import type { SetupResult } from "./apply";
import type { SetupChange, SetupInput, SetupPlan } from "./plan";

/** The whole change as a unified diff. Settings files hold keys, so it is redacted. */
export function describePlan({ changes, runtimeFolder }: SetupPlan): string {
  const copy = runtimeFolder && t("A launcher and a copy of Handoff for the agents to run go into {0}.", runtimeFolder);
  const isSkill = ({ path }: SetupChange): number => Number(path.endsWith(".md"));
  const settingsFirst = changes.toSorted((a, b) => isSkill(a) - isSkill(b));
  return [...settingsFirst.map(describePatch), ...(copy ? [`${copy}\n`] : [])].join("\n");
}

function describeKept({ kind, path }: SetupPlan["kept"][number]): string {
  if (kind === "skill") return t("{0} is your own /handoff skill, and was left as it is.", path);
  return kind === "mcp"
    ? t("{0} has another MCP server named handoff, which was left as it is. Rename it to add Handoff's.", path)
    : t("{0} holds hooks that are not Handoff's, and was left as it is. Rename it to add Handoff's.", path);
}

function namesOf(agents: readonly AgentId[]): string {
  return agents.map((agent) => agentName(agent)).join(", ");
}

export function describeQuestion({ action, agents }: SetupInput): string {
  return action === "install"
    ? t("Make these changes to set up {0}?", namesOf(agents))
    : t("Make these changes to remove Handoff from {0}?", namesOf(agents));
}

export function describeSkillQuestion(path: string): string {
  return t("You already have a /handoff skill: {0}. Replace it? Removing the set-up brings it back.", path);
}

/** What happened, then what is left for the user to do. */
export function describeOutcome({ action, agents }: SetupInput, result: SetupResult): string[] {
  const names = namesOf(agents);
  const kept = result.kept.map(describeKept);
  if (result.changes.length === 0) {
    return action === "install"
      ? [t("Handoff is already set up in {0}.", names), ...kept]
      : [t("Handoff is not set up in {0}, so there is nothing to remove.", names)];
  }
  const backup = result.backupFolder ? [t("The earlier files are kept in {0}.", result.backupFolder)] : [];
  if (action === "uninstall") return [t("Handoff was removed from {0}.", names), ...kept, ...backup];
  return [
    t("Handoff is set up in {0}. It takes effect in the next session.", names),
    ...agents.flatMap((agent) => setupOf(agent).note?.() ?? []),
    ...kept,
    ...backup,
  ];
}
