import * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";
import { registerSavedFiles } from "./changes";
import { pickHandoff } from "./pick";
import { ResumePanel } from "./resume-panel";

export function registerResume(services: Services): vscode.Disposable {
  let panel: ResumePanel | undefined;

  const commands = registerCommands(services, {
    "handoff.resume": async (target) => {
      const path = await pickHandoff(services, target);
      if (path === undefined) return;
      const opened = await ResumePanel.open(services, path);
      panel?.dispose();
      panel = opened;
    },
  });
  return vscode.Disposable.from(commands, registerSavedFiles(services), { dispose: () => panel?.dispose() });
}
