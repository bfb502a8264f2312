import * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";
import { codeActionProvider } from "./code-actions";
import { codeLensProvider } from "./code-lens";
import { completionProvider } from "./completion";
import { definitionProvider } from "./definition";
import { hoverProvider } from "./hover";
import { linkProvider } from "./links";
import { waive } from "./waive";

/** Handoffs go by many names, so each provider is asked about all Markdown and answers for handoffs only. */
const MARKDOWN: vscode.DocumentSelector = { language: "markdown", scheme: "file" };

/** Help with handoffs in the plain text editor. */
export function registerLanguage(services: Services): vscode.Disposable {
  const { languages, CodeActionKind } = vscode;
  const lensesChanged = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    lensesChanged,
    services.gate.onDidChange(() => lensesChanged.fire()),
    languages.registerHoverProvider(MARKDOWN, hoverProvider(services)),
    languages.registerDefinitionProvider(MARKDOWN, definitionProvider(services)),
    languages.registerCompletionItemProvider(MARKDOWN, completionProvider(services), "["),
    languages.registerCodeActionsProvider(MARKDOWN, codeActionProvider(services), {
      providedCodeActionKinds: [CodeActionKind.QuickFix],
    }),
    languages.registerCodeLensProvider(MARKDOWN, codeLensProvider(services, lensesChanged.event)),
    languages.registerDocumentLinkProvider(MARKDOWN, linkProvider(services)),
    registerCommands(services, { "handoff.waive": (target, ids) => waive(services, target, ids) }),
  );
}
