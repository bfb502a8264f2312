import * as vscode from "vscode";
import type { Work } from "../../platform/work";
import { withoutLinks } from "./notify";

/** Runs long work behind a notification with a progress bar and a Cancel button. */
export async function withProgress<Result>(title: string, task: (work: Work) => Promise<Result>): Promise<Result> {
  const options = { location: vscode.ProgressLocation.Notification, title: withoutLinks(title), cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    let reported = 0;
    const onProgress = (fraction: number): void => {
      if (fraction <= reported) return;
      progress.report({ increment: (fraction - reported) * 100 });
      reported = fraction;
    };
    return task({ signal: controller.signal, onProgress });
  });
}
