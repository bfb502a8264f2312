import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { BriefInput } from "../../../features/briefs/save-brief";
import { describeNotice, describeQuestion } from "../../../features/save/wording";
import { itemText } from "../../../log/item";
import { HandoffError } from "../../../platform/errors";
import { oneLine, shorten } from "../../../platform/text";
import { runCommand } from "../commands";
import { draftLanguage } from "../configuration";
import { notify, withoutIcons } from "../notify";
import { withProgress } from "../progress";
import type { Services } from "../services";
import { readTarget, resolveSession, type Target } from "../targets";

const LONGEST_LABEL = 120;

/** Writes a brief from a goal and picked LOG items, and opens it. `ids` come from the handoff editor's selection. */
export async function handOffSideTask(services: Services, target?: Target, ids?: readonly string[]): Promise<void> {
  const source = await sourceOf(services, target);
  if (!source) return;
  const goal = await vscode.window.showInputBox({
    title: t("Hand Off a Side Task"),
    prompt: t("What should the side session achieve?"),
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? undefined : t("A brief needs a goal.")),
  });
  if (goal === undefined) return;
  const picked = ids?.length ? ids : await pickItems(services, source);
  if (picked) await write(services, { ...source, goal, picked });
}

/** The session behind the target's handoff, else the target's session or the user's pick. */
async function sourceOf(services: Services, target?: Target): Promise<BriefInput | undefined> {
  const { handoffPath: path } = readTarget(target);
  if (path === undefined) {
    const session = await resolveSession(services, target);
    return session && { cwd: services.index.folders[0] ?? session.cwd, transcript: session.path };
  }
  const { projectRoot, format, header, session } = await services.background.run("identifyHandoff", path);
  if (!session) throw new HandoffError({ code: "no-log", path });
  const parentPath = format === "prd" ? path : header.parent;
  return { cwd: projectRoot, project: projectRoot, session, parentPath };
}

/** Undefined when the user cancels. Picking nothing is an answer. */
async function pickItems({ background }: Services, source: BriefInput): Promise<string[] | undefined> {
  const offered = await withProgress(t("Reading the session"), (work) => background.run("listPickable", source, work));
  if (offered.length === 0) return [];
  const items = offered.toReversed().map((item) => ({
    id: item.id,
    label: withoutIcons(shorten(oneLine(itemText(item)), LONGEST_LABEL)),
    description: item.id,
  }));
  const picked = await vscode.window.showQuickPick(items, {
    title: t("Hand Off a Side Task"),
    placeHolder: t("Tick what the side session needs to know"),
    canPickMany: true,
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  return picked?.map(({ id }) => id);
}

async function write(services: Services, input: BriefInput): Promise<void> {
  const result = await withProgress(t("Saving the brief"), (work) =>
    services.background.run("saveBrief", { language: draftLanguage(input.cwd), ...input }, work),
  );
  if (result.kind === "question") {
    const { message, choices } = describeQuestion(result.question);
    const items = choices.map((choice) => ({ ...choice, label: withoutIcons(choice.label) }));
    const answer = await vscode.window.showQuickPick(items, { placeHolder: message, ignoreFocusOut: true });
    if (answer) await write(services, { ...input, ...answer.input });
    return;
  }
  const brief = vscode.Uri.file(result.handoff_path);
  services.index.noteChange({ kind: "project", path: result.handoff_path });
  await runCommand("handoff.openEditor", brief);
  const message = [
    t("Saved the brief, a small handoff for the side task. Fill in what is missing, then start the side session."),
    ...result.notices.map(describeNotice),
  ];
  void notify(result.notices.length > 0 ? "warning" : "info", message.join(" "), {
    [t("Start the Side Session")]: () => runCommand("handoff.resume", brief),
  });
}
