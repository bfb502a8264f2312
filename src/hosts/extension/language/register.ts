import * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";
import { isHandoffFile } from "../workspace/handoff-files";
import type { Providers } from "./providers";

/** Handoffs go by many names, so each provider is asked about all Markdown and answers for handoffs only. */
const MARKDOWN: vscode.DocumentSelector = { language: "markdown", scheme: "file" };

/** Help with handoffs in the plain text editor. */
export function registerLanguage(services: Services): vscode.Disposable {
  const { languages, CodeActionKind } = vscode;
  const lensesChanged = new vscode.EventEmitter<void>();
  const provider = { ...loadedOnUse(services), onDidChangeCodeLenses: lensesChanged.event };
  return vscode.Disposable.from(
    lensesChanged,
    services.gate.onDidChange(() => lensesChanged.fire()),
    languages.registerHoverProvider(MARKDOWN, provider),
    languages.registerDefinitionProvider(MARKDOWN, provider),
    languages.registerCompletionItemProvider(MARKDOWN, provider),
    vscode.workspace.onDidChangeTextDocument(suggestAfterBracket),
    languages.registerCodeActionsProvider(MARKDOWN, provider, {
      providedCodeActionKinds: [CodeActionKind.QuickFix],
    }),
    languages.registerCodeLensProvider(MARKDOWN, provider),
    languages.registerDocumentLinkProvider(MARKDOWN, provider),
    registerCommands(services, {
      "handoff.waive": async (target, ids) => (await import("./waive")).waive(services, target, ids),
    }),
  );
}

/**
 * Opens the suggestions at the first letter after `[`. At the bracket itself, Enter would take the first of them, and
 * the editor ignores a letter as a trigger character.
 */
function suggestAfterBracket({ document, contentChanges: [change], reason }: vscode.TextDocumentChangeEvent): void {
  if (!change || reason !== undefined || !/^\p{L}{1,4}$/u.test(change.text)) return;
  if (vscode.window.activeTextEditor?.document !== document || !isHandoffFile(document.uri)) return;
  const { line, character } = change.range.start;
  if (document.lineAt(line).text[character - 1] === "[")
    void vscode.commands.executeCommand("editor.action.triggerSuggest", { auto: true });
}

/** Other Markdown never makes the providers load. */
function loadedOnUse(services: Services): Providers {
  let loaded: Providers | undefined;
  const load = async ({ uri }: vscode.TextDocument): Promise<Providers | undefined> =>
    isHandoffFile(uri) ? (loaded ??= (await import("./providers")).createProviders(services)) : undefined;
  return {
    provideHover: async (...args) => (await load(args[0]))?.provideHover(...args),
    provideDefinition: async (...args) => (await load(args[0]))?.provideDefinition(...args),
    provideCompletionItems: async (...args) => (await load(args[0]))?.provideCompletionItems(...args),
    provideCodeActions: async (...args) => (await load(args[0]))?.provideCodeActions(...args),
    provideCodeLenses: async (...args) => (await load(args[0]))?.provideCodeLenses(...args),
    provideDocumentLinks: async (...args) => (await load(args[0]))?.provideDocumentLinks(...args),
    resolveCompletionItem: (...args) => loaded?.resolveCompletionItem?.(...args),
    resolveCodeAction: (...args) => loaded?.resolveCodeAction?.(...args),
  };
}
