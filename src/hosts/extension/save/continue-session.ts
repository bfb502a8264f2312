import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { agentName } from "../../../agents";
import { takeUpHandoff } from "../../../features/resume/take-up";
import type { SaveInput } from "../../../features/save/destination";
import { describeNotice } from "../../../features/save/wording";
import { HandoffError } from "../../../platform/errors";
import { portableRelative } from "../../../platform/paths";
import { draftLanguage } from "../configuration";
import { availableTargets, launch } from "../launch/launch";
import { notify, withoutIcons } from "../notify";
import { withProgress } from "../progress";
import { logError } from "../report-error";
import type { Services } from "../services";
import { sessionTitle } from "../session-picker";
import { resolveSession, type Target } from "../targets";
import { ask } from "./save-session";
import { writeUnsavedEdits } from "./unsaved-edits";

/** Saves the target's session, and opens the agent that the user picks on its briefing. */
export async function continueElsewhere(services: Services, target?: Target): Promise<void> {
  const session = await resolveSession(services, target);
  if (!session) return;
  const title = `${agentName(session.agent)}: ${withoutIcons(sessionTitle(session))}`;
  const picked = await vscode.window.showQuickPick(availableTargets(services), {
    title,
    placeHolder: t("Where should this session go on?"),
  });
  if (!picked || !(await writeUnsavedEdits())) return;
  const cwd = services.index.folders[0] ?? session.cwd;
  await saveAndLaunch(services, picked.id, { cwd, transcript: session.path, language: draftLanguage(cwd) });
}

async function saveAndLaunch(services: Services, targetId: string, input: SaveInput): Promise<void> {
  const prepared = await withProgress(t("Saving the handoff"), (work) =>
    services.background.run("prepareContinuation", input, work),
  );
  if (prepared.kind === "question") {
    const answer = await ask(prepared.question);
    return answer && saveAndLaunch(services, targetId, { ...input, ...answer });
  }
  const {
    path,
    projectRoot,
    saved: { result },
  } = prepared;
  services.index.noteChange({ kind: "project", path });
  const notices = result.kind === "saved" ? result.notices.map(describeNotice) : [];
  void notify("info", [t("Saved {0}.", portableRelative(projectRoot, path)), ...notices].join(" "));
  if (!(await launch(services, targetId, prepared))) return;
  const failure = await takeUpHandoff(services.ports, { handoffPath: path });
  if (failure) logError(services, new HandoffError(failure));
}
