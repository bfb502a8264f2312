import * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";
import type { Target } from "../targets";
import type { EditorPanel } from "./editor-panel";
import { nextTurn } from "./next-turn";

const VIEW_TYPE = "handoff.editor";

export function registerEditor(services: Services): vscode.Disposable {
  const editors = new Set<EditorPanel>();
  const provider: vscode.CustomTextEditorProvider = {
    async resolveCustomTextEditor(document, panel) {
      const closed = new AbortController();
      panel.onDidDispose(() => closed.abort());
      const EditorPanel = await loadEditorPanel();
      if (closed.signal.aborted) return;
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

/**
 * The host has just taken in the document, which may be long, and the schemas and the editor's code are each slow to
 * load. With a turn of the event loop between them, none holds up other extensions for long.
 */
async function loadEditorPanel(): Promise<typeof EditorPanel> {
  await nextTurn();
  await import("../../protocol/editor");
  await nextTurn();
  const loaded = await import("./editor-panel");
  await nextTurn();
  return loaded.EditorPanel;
}
