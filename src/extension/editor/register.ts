import * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";
import type { Target } from "../targets";
import type { EditorPanel } from "./editor-panel";

const VIEW_TYPE = "handoff.editor";

export function registerEditor(services: Services): vscode.Disposable {
  const editors = new Set<EditorPanel>();
  const provider: vscode.CustomTextEditorProvider = {
    async resolveCustomTextEditor(document, panel) {
      const { EditorPanel } = await import("./editor-panel");
      const editor = new EditorPanel(services, document, panel);
      editors.add(editor);
      panel.onDidDispose(() => {
        editors.delete(editor);
        editor.dispose();
      });
    },
  };

  async function openEditor(target?: Target, offset?: number): Promise<void> {
    const uri = await (await import("../targets")).resolveHandoff(services, target);
    if (!uri) return;
    // Otherwise it would load in the same turn in which the host takes in the document, which may be a long one.
    await import("./editor-panel");
    await vscode.commands.executeCommand("vscode.openWith", uri, VIEW_TYPE, { preview: false });
    if (typeof offset !== "number") return;
    for (const editor of editors) if (editor.document.uri.fsPath === uri.fsPath) editor.reveal(offset);
  }

  async function openSource(target?: Target): Promise<void> {
    const uri = await (await import("../targets")).resolveHandoff(services, target);
    if (uri) await vscode.commands.executeCommand("vscode.openWith", uri, "default");
  }

  return vscode.Disposable.from(
    // A hidden page is kept: loading a long LOG again on each change of tab would be felt.
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, provider, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    registerCommands(services, { "handoff.openEditor": openEditor, "handoff.openSource": openSource }),
  );
}
