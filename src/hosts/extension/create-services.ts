import { dirname } from "node:path";
import * as vscode from "vscode";
import { createLightPorts, type LightPorts } from "../machine/light-ports";
import { Background } from "./background/background";
import type { PortOptions } from "./background/messages";
import { configured } from "./configuration";
import { GateStates } from "./diagnostics/gate-states";
import { Pages } from "./pages";
import { logError } from "./report-error";
import type { Services } from "./services";
import { LastHandoffs } from "./workspace/last-handoffs";
import { WorkspaceIndex } from "./workspace/workspace-index";

/** The editor's `User` folder, where VS Code Chat keeps its sessions. Only this editor knows where that is. */
function userFolder({ storageUri, globalStorageUri }: vscode.ExtensionContext): string {
  // User/workspaceStorage/<workspace>/<extension>, or User/globalStorage/<extension>.
  return dirname(dirname(storageUri ? dirname(storageUri.fsPath) : globalStorageUri.fsPath));
}

/** Wires the services by hand. They are disposed with the extension. */
export function createServices(context: vscode.ExtensionContext): Services {
  const portOptions = (): PortOptions => ({
    trusted: vscode.workspace.isTrusted,
    extraSessionFolders: [...configured("sessions.extraFolders"), userFolder(context)],
  });
  const log = vscode.window.createOutputChannel("Handoff", { log: true });
  const background = new Background(context.asAbsolutePath("dist/worker.js"), portOptions(), vscode.l10n.bundle);
  const index = new WorkspaceIndex(background, new LastHandoffs(context.workspaceState), (error) =>
    logError({ log }, error),
  );
  const gate = new GateStates(background, (error) => logError({ log }, error));

  const previews = new Pages("handoff-checkpoint");

  let ports: LightPorts | undefined;
  const renewPorts = (): void => {
    ports = undefined;
    background.configure(portOptions());
  };

  context.subscriptions.push(
    index,
    gate,
    background,
    previews,
    log,
    // These listen before any feature does, so a feature's own listener already sees the new ports.
    vscode.workspace.onDidGrantWorkspaceTrust(renewPorts),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("handoff.sessions")) renewPorts();
    }),
  );

  return {
    context,
    log,
    index,
    gate,
    background,
    previews,
    get ports() {
      return (ports ??= createLightPorts({ variables: process.env, trusted: vscode.workspace.isTrusted }));
    },
  };
}
