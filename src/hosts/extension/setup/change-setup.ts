import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { agentName, agentsWith } from "../../../agents";
import { applySetup } from "../../../features/setup/apply";
import { type AgentSetup, inspectAgent } from "../../../features/setup/inspect";
import { changesNothing, planSetup, type SetupInput, type SetupPlan } from "../../../features/setup/plan";
import { currentRuntime } from "../../../features/setup/runtime";
import {
  describeOutcome,
  describePlan,
  describeQuestion,
  describeSkillQuestion,
} from "../../../features/setup/wording";
import type { AgentId } from "../../../sessions/session";
import { notify } from "../notify";
import type { Pages } from "../pages";
import { requireTrust } from "../report-error";
import type { Services } from "../services";

/** Picks agents, shows the change as a diff, and makes it once the user agrees. */
export async function changeSetup(services: Services, pages: Pages, action: SetupInput["action"]): Promise<void> {
  requireTrust();
  const agents = await pickAgents(services, action);
  if (!agents?.length) return;

  const asked = { action, agents, runtime: currentRuntime() };
  const replaceSkills = await askAboutSkills(action, await planSetup(services.ports, asked));
  if (!replaceSkills) return;
  const input = { ...asked, replaceSkills };
  const plan = await planSetup(services.ports, input);
  if (!changesNothing(plan) && !(await review(pages, input, plan))) return;
  void notify("info", describeOutcome(input, await applySetup(services.ports, input)).join(" "));
}

async function pickAgents({ ports }: Services, action: SetupInput["action"]): Promise<AgentId[] | undefined> {
  const installing = action === "install";
  const agents = await Promise.all(agentsWith("setup").map((agent) => inspectAgent(ports, agent)));
  const items = agents
    .filter(({ installed, parts }) => installing || installed || parts.some(({ state }) => state === "broken"))
    .map((setup) => ({
      label: agentName(setup.agent),
      description: standing(setup),
      picked: installing ? setup.found : setup.installed,
      agent: setup.agent,
    }));
  if (items.length === 0) {
    void notify("info", t("Handoff is not set up in any agent."));
    return undefined;
  }
  const placeHolder = installing ? t("Pick the agents to set up") : t("Pick the agents to remove Handoff from");
  return (await vscode.window.showQuickPick(items, { placeHolder, canPickMany: true }))?.map(({ agent }) => agent);
}

function standing({ installed, found }: AgentSetup): string {
  if (installed) return t("set up");
  return found ? t("found on this machine") : t("not found");
}

/** The agents whose own skill may be replaced. Undefined if the user cancels. */
async function askAboutSkills(action: SetupInput["action"], { kept }: SetupPlan): Promise<AgentId[] | undefined> {
  const replace: AgentId[] = [];
  for (const { agent, path } of kept.filter(({ kind }) => kind === "skill" && action === "install")) {
    const keep = t("Keep Mine");
    const answer = await vscode.window.showWarningMessage(
      describeSkillQuestion(path),
      { modal: true },
      keep,
      t("Replace"),
    );
    if (answer === undefined) return undefined;
    if (answer !== keep) replace.push(agent);
  }
  return replace;
}

/** Asks in a quick pick that stays open, as a dialog would keep the user from scrolling through the diff. */
async function review(pages: Pages, input: SetupInput, plan: SetupPlan): Promise<boolean> {
  const page = pages.writeNew(`${t("Changes to Agents")}.diff`, describePlan(plan));
  await vscode.window.showTextDocument(page, { preview: false });
  const apply = t("Apply the Changes");
  const options = { placeHolder: describeQuestion(input), ignoreFocusOut: true };
  const answer = await vscode.window.showQuickPick([apply, t("Cancel")], options);
  await pages.close(page);
  return answer === apply;
}
