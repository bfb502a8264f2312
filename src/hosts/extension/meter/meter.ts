import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { liveSession } from "../../../sessions/pick";
import type { SessionSummary } from "../../../sessions/session";
import { configured } from "../configuration";
import { logError } from "../report-error";
import type { Services } from "../services";
import { FoldedTask } from "../workspace/folded-task";
import type { MeterReading } from "./appearance";

/** A save writes several files, and one measurement will do for all. */
const SAVE_DELAY_MS = 300;

export async function measure({ background }: Services, session: SessionSummary): Promise<MeterReading> {
  const advice = await background.run("measureContext", {
    transcript: session.path,
    warningTokens: configured("meter.warningTokens"),
    warningPercent: configured("meter.warningPercent"),
  });
  return { session, advice };
}

/** The status bar item of the workspace's newest session. It measures only when a watcher reports a change. */
export class Meter {
  private readonly item = vscode.window.createStatusBarItem("handoff.meter", vscode.StatusBarAlignment.Right);
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly services: Services) {
    this.item.name = t("Handoff Context Meter");
    this.item.command = "handoff.showContext";
    const update = new FoldedTask(
      () => this.update(),
      (error) => {
        this.item.hide();
        logError(services, error);
      },
    );
    this.subscriptions = vscode.Disposable.from(
      update,
      services.index.onDidChange((list) => {
        if (list === "sessions") update.schedule(0);
      }),
      services.index.onDidChangeFile(({ kind }) => {
        if (kind === "project") update.schedule(SAVE_DELAY_MS);
      }),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration("handoff.meter")) update.schedule(0);
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.item.dispose();
  }

  private async update(): Promise<void> {
    await this.services.index.filled();
    const { sessions, folders } = this.services.index;
    const session = liveSession(sessions, folders);
    if (!session || !configured("meter.enabled")) {
      this.item.hide();
      return;
    }
    const reading = await measure(this.services, session);
    const { draw } = await import("./appearance");
    const { suggestSave } = await import("./suggestion");
    draw(this.item, reading);
    this.item.show();
    await suggestSave(this.services, reading);
  }
}
