import { t } from "@vscode/l10n";
import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { composeBriefing } from "../../../features/resume/briefing";
import type { ResumeReport } from "../../../features/resume/report";
import { takeUpHandoff } from "../../../features/resume/take-up";
import { writeBriefing } from "../../../features/resume/write-briefing";
import { HandoffError } from "../../../platform/errors";
import { samePath } from "../../../platform/paths";
import type { Work } from "../../../platform/work";
import { type FromResumeView, fromResumeView, type ToResumeView } from "../../protocol/resume";
import { runCommand } from "../commands";
import { availableTargets, CLIPBOARD, launch } from "../launch/launch";
import type { Pages } from "../pages";
import { withProgress } from "../progress";
import { logError, reportError } from "../report-error";
import { writeUnsavedEdits } from "../save/unsaved-edits";
import type { Services } from "../services";
import { receiveMessages } from "../webview/messages";
import { showPage } from "../webview/page";
import { FoldedTask } from "../workspace/folded-task";
import { openChange } from "./changes";

const REFRESH_DELAY_MS = 300;

/** The Resume view of one handoff. Until the user confirms, it only reads. */
export class ResumePanel {
  private readonly panel: vscode.WebviewPanel;
  private readonly refreshing: FoldedTask;
  private isClosed = false;
  private isStarting = false;

  static async open(services: Services, pages: Pages, path: string): Promise<ResumePanel> {
    const report = await withProgress(t("Checking the handoff against the project"), (work) =>
      readReport(services, path, work),
    );
    return new ResumePanel(services, pages, report);
  }

  private constructor(
    private readonly services: Services,
    private readonly pages: Pages,
    private report: ResumeReport,
  ) {
    const title = t("Resume: {0}", report.module ?? basename(report.path));
    // Kept alive behind a diff, so that the user comes back to the same place on the page.
    this.panel = vscode.window.createWebviewPanel("handoff.resume", title, vscode.ViewColumn.Active, {
      enableFindWidget: true,
      retainContextWhenHidden: true,
    });
    this.panel.iconPath = vscode.Uri.joinPath(services.context.extensionUri, "media", "icon.png");
    this.refreshing = new FoldedTask(
      () => this.refresh(),
      (error) => logError(services, error),
    );

    const listeners = vscode.Disposable.from(
      this.refreshing,
      receiveMessages(this.panel.webview, {
        schema: fromResumeView,
        onMessage: (message) => this.handle(message),
        onError: (error) => reportError(services, error),
      }),
      this.panel.onDidChangeViewState(({ webviewPanel }) => {
        if (webviewPanel.active) this.refreshing.schedule(REFRESH_DELAY_MS);
      }),
      services.index.onDidChangeFile(({ path }) => {
        if (samePath(path, report.path)) this.refreshing.schedule(REFRESH_DELAY_MS);
      }),
    );
    this.panel.onDidDispose(() => {
      this.isClosed = true;
      listeners.dispose();
    });
    showPage(this.panel.webview, { extensionUri: services.context.extensionUri, entry: "resume", title });
  }

  dispose(): void {
    this.panel.dispose();
  }

  /** Closing the panel itself would take the focus from the agent. */
  private async close(): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const own = tabs.filter(
      ({ input, label }) => input instanceof vscode.TabInputWebview && label === this.panel.title,
    );
    await vscode.window.tabGroups.close(own, true);
  }

  private handle(message: FromResumeView): Promise<void> {
    switch (message.kind) {
      case "ready":
        return this.show();
      case "refresh":
        return this.refresh();
      case "open-handoff":
        return runCommand("handoff.openEditor", vscode.Uri.file(this.report.path), message.offset);
      case "open-change":
        return openChange(this.services.ports, this.pages, this.report, message.path);
      case "confirm":
        return this.confirm(message.target, message.priority);
    }
  }

  private async refresh(): Promise<void> {
    this.report = await readReport(this.services, this.report.path);
    await this.show();
  }

  private async show(): Promise<void> {
    await this.post({ kind: "report", report: this.report, targets: await availableTargets(this.services) });
  }

  private async post(message: ToResumeView): Promise<void> {
    if (!this.isClosed) await this.panel.webview.postMessage(message);
  }

  private async confirm(target: string, priority: string): Promise<void> {
    if (this.isStarting) return;
    this.isStarting = true;
    const { services } = this;
    const { path, projectRoot } = this.report;
    try {
      if (!(await writeUnsavedEdits(projectRoot))) return;
      // A commit or an edit may have been made while the view was open.
      const briefing = composeBriefing(await readReport(services, path), priority);
      // The clipboard needs no file, so it also works for a project that cannot be written to.
      const briefingPath =
        target === CLIPBOARD ? path : await writeBriefing(services.ports, { path, projectRoot, briefing });
      if (!(await launch(services, target, { projectRoot, briefingPath, briefing }))) return;
      const failure = await takeUpHandoff(services.ports, { handoffPath: path });
      if (failure) logError(services, new HandoffError(failure));
      await this.close();
    } finally {
      this.isStarting = false;
      await this.post({ kind: "not-started" });
    }
  }
}

function readReport({ background }: Services, path: string, work?: Work): Promise<ResumeReport> {
  const cwd = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(path))?.uri.fsPath ?? dirname(path);
  return background.run("resume", { cwd, path }, work);
}
