import { t } from "@vscode/l10n";
import { basename } from "node:path";
import * as vscode from "vscode";
import { listFindings, mendableFindings } from "../../../features/complete/complete";
import { writeAgentPrompt } from "../../../features/complete/prompts";
import { describeFinding } from "../../../features/gate/wording";
import { writeBriefing } from "../../../features/resume/write-briefing";
import { HandoffError } from "../../../platform/errors";
import { parsedHandoffOf } from "../diagnostics/parsed-handoff";
import { pickAndLaunch } from "../launch/launch";
import { notify } from "../notify";
import { reportError } from "../report-error";
import { writeUnsavedEdits } from "../save/unsaved-edits";
import type { Services } from "../services";

/** Says why no model did the work, and offers a prompt with which the user's own agent can. */
export function offerOwnAgent(services: Services, document: vscode.TextDocument, reason: string): void {
  notify("info", t("{0} Your own agent can complete the handoff from a ready prompt.", reason), {
    [t("Copy Prompt")]: () => handOver(services, document, "copy"),
    [t("Start an Agent…")]: () => handOver(services, document, "launch"),
  }).catch((error: unknown) => reportError(services, error));
}

async function handOver(services: Services, document: vscode.TextDocument, how: "copy" | "launch"): Promise<void> {
  const { path, projectRoot, handoff, context, log } = await parsedHandoffOf(services, document);
  if (!log) throw new HandoffError({ code: "no-log", path });
  // The agent reads the file, not the editor.
  if (!(await writeUnsavedEdits(projectRoot))) return;

  const findings = listFindings(handoff, mendableFindings(handoff, context), describeFinding);
  const briefing = writeAgentPrompt({ language: handoff.language, handoffPath: path, logPath: log.path, findings });
  if (how === "copy") {
    await vscode.env.clipboard.writeText(briefing);
    void notify("info", t("The prompt is on the clipboard. Paste it into your agent."));
    return;
  }
  const briefingPath = await writeBriefing(services.ports, {
    path: `complete-${basename(path)}`,
    projectRoot,
    briefing,
  });
  await pickAndLaunch(services, { projectRoot, briefingPath, briefing });
}
