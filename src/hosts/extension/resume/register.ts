import * as vscode from "vscode";
import { registerCommands } from "../commands";
import { Pages } from "../pages";
import type { Services } from "../services";
import type { ResumePanel } from "./resume-panel";

export function registerResume(services: Services): vscode.Disposable {
  const pages = new Pages("handoff-saved");
  let panel: ResumePanel | undefined;

  const commands = registerCommands(services, {
    "handoff.resume": async (target) => {
      const { pickHandoff } = await import("./pick");
      const path = await pickHandoff(services, target);
      if (path === undefined) return;
      const { ResumePanel } = await import("./resume-panel");
      const opened = await ResumePanel.open(services, pages, path);
      panel?.dispose();
      panel = opened;
    },
  });
  return vscode.Disposable.from(commands, pages, { dispose: () => panel?.dispose() });
}
