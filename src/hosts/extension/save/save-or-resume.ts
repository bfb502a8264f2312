import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { describeChoice } from "../../../features/meter/wording";
import { runCommand } from "../commands";
import { configured } from "../configuration";
import { notify } from "../notify";
import { withProgress } from "../progress";
import type { Services } from "../services";

/** Says what it chose and why before it acts, and asks when the signals disagree. */
export async function saveOrResume({ background, index }: Services): Promise<void> {
  const input = {
    folders: index.folders,
    warningTokens: configured("meter.warningTokens") ?? undefined,
    warningPercent: configured("meter.warningPercent") ?? undefined,
  };
  const choice = await withProgress(t("Reading the session"), (work) =>
    background.run("chooseSaveOrResume", input, work),
  );
  const reason = describeChoice(choice);
  const save = (): Promise<void> => runCommand("handoff.save", { session: choice.session });
  const resume = (): Promise<void> => runCommand("handoff.resume");

  if (choice.reason === "nothing-found") {
    void notify("info", reason, { [t("Try a Sample Session")]: () => runCommand("handoff.openSample") });
  } else if (choice.action === "ask") {
    const buttons = [
      { title: t("Save"), run: save },
      { title: t("Resume"), run: resume },
    ];
    await (await vscode.window.showInformationMessage(reason, { modal: true }, ...buttons))?.run();
  } else {
    void notify("info", reason);
    await (choice.action === "save" ? save() : resume());
  }
}
