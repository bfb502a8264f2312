import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { AGENTS } from "../../../agents";
import type { ResumeTarget } from "../../protocol/resume";
import { notify } from "../notify";
import { logError, requireTrust } from "../report-error";
import type { Services } from "../services";
import { inPanel } from "./panels";
import type { LaunchRequest, LaunchTarget } from "./target";
import { inTerminal } from "./terminal";

export const CLIPBOARD = "clipboard";
const LAST_TARGET = "launch.lastTarget";

const TARGETS: readonly LaunchTarget[] = AGENTS.flatMap((agent) => [
  ...(agent.panel ? [inPanel(agent.panel)] : []),
  ...(agent.terminal ? [inTerminal(agent, agent.terminal)] : []),
]);

/** The installed agents and the clipboard, the last choice first. In Restricted Mode, the clipboard alone. */
export async function availableTargets({ context, ports }: Services): Promise<ResumeTarget[]> {
  const agents = vscode.workspace.isTrusted ? TARGETS : [];
  const installed = await Promise.all(agents.map(async (agent) => agent.isInstalled(ports.environment)));
  const targets = [
    ...agents.filter((_, index) => installed[index]).map((agent) => ({ id: agent.id, label: agent.label() })),
    { id: CLIPBOARD, label: t("Copy to the clipboard") },
  ];
  const last = context.globalState.get<string>(LAST_TARGET);
  return targets.sort((a, b) => Number(b.id === last) - Number(a.id === last));
}

/** Opens an agent on a briefing and remembers the choice. False when the agent did not start: the briefing is then on the clipboard. */
export async function launch(services: Services, targetId: string, request: LaunchRequest): Promise<boolean> {
  const agent = TARGETS.find(({ id }) => id === targetId);
  if (agent) requireTrust();
  // The only choice that Restricted Mode allows says nothing about what the user prefers.
  if (vscode.workspace.isTrusted) await services.context.globalState.update(LAST_TARGET, targetId);
  if (agent && (await started(services, agent, request))) return true;

  await vscode.env.clipboard.writeText(request.briefing);
  if (agent) void notify("warning", t("{0} did not start, so the briefing is on the clipboard.", agent.label()));
  else void notify("info", t("The briefing is on the clipboard. Paste it into a new session."));
  return !agent;
}

async function started(services: Services, agent: LaunchTarget, request: LaunchRequest): Promise<boolean> {
  try {
    return await agent.start(request, services.ports.environment);
  } catch (error) {
    logError(services, error);
    return false;
  }
}

/** Asks where to go on, and launches there. False when the user cancels, or the agent does not start. */
export async function pickAndLaunch(services: Services, request: LaunchRequest): Promise<boolean> {
  const placeHolder = t("Where should the new session start?");
  const picked = await vscode.window.showQuickPick(availableTargets(services), { placeHolder });
  return picked !== undefined && launch(services, picked.id, request);
}
