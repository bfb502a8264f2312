import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { locateCitedPath } from "../../../features/gate/stale-paths";
import { parsedHandoffOf } from "../diagnostics/parsed-handoff";
import { notify } from "../notify";
import type { Services } from "../services";
import { positionsIn } from "./shared-document";

/** Opens the item behind an inherited id, where Go to Definition would. */
export async function openInherited(document: vscode.TextDocument, offset: number): Promise<void> {
  const [found] = await vscode.commands.executeCommand<(vscode.Location | vscode.LocationLink)[]>(
    "vscode.executeDefinitionProvider",
    document.uri,
    positionsIn(document)(offset),
  );
  if (!found) {
    void notify("info", t("The LOG of that session is not on this machine."));
    return;
  }
  const [uri, { start }] = "uri" in found ? [found.uri, found.range] : [found.targetUri, found.targetRange];
  await vscode.window.showTextDocument(uri, { selection: new vscode.Range(start, start) });
}

/** A handoff is untrusted, so its links open only what lies in its project. */
export async function openPath(services: Services, document: vscode.TextDocument, link: string): Promise<void> {
  const path = await locateCitedPath(
    services.ports,
    await parsedHandoffOf(services, document),
    vscode.Uri.parse(`link:${link}`).path,
  );
  if (!path) {
    void notify("info", t("{0} is not in this project.", link));
    return;
  }
  const isFolder = (await services.ports.files.stat(path))?.kind === "folder";
  await vscode.commands.executeCommand(isFolder ? "revealInExplorer" : "vscode.open", vscode.Uri.file(path));
}
