import * as vscode from "vscode";
import { logError } from "../report-error";
import type { Services } from "../services";
import { FoldedTask } from "../workspace/folded-task";
import { isHandoffFile, uriOfTab } from "../workspace/handoff-files";
import { diagnosticOf, refusal } from "./diagnostic";
import { readRuleLinks } from "./rule-links";

const TYPING_DELAY_MS = 30;
/** A save writes several files one after another. */
const DISK_DELAY_MS = 150;
const TRANSCRIPT_DELAY_MS = 1_000;

/** Keeps the gate's state of every open handoff current, and shows its findings as diagnostics. */
export function registerDiagnostics(services: Services): vscode.Disposable {
  const { gate, index } = services;
  const collection = vscode.languages.createDiagnosticCollection("handoff");
  const checks = new Map<vscode.TextDocument, FoldedTask>();
  const published = new WeakMap<vscode.TextDocument, string>();
  const sessionBytes = new WeakMap<vscode.TextDocument, number | undefined>();
  let ruleLinks: ReturnType<typeof readRuleLinks> | undefined;

  async function publish(document: vscode.TextDocument): Promise<void> {
    const linkOf = await (ruleLinks ??= readRuleLinks(services));
    const diagnostics = await gate.stateOf(document).then(
      ({ problems }) => problems.map((problem) => diagnosticOf(problem, linkOf)),
      (error: unknown) => [refusal(error, linkOf)],
    );
    // Most keystrokes change no finding, and the window is slow to take in a long list again.
    const summary = JSON.stringify(diagnostics.map(({ range, message }) => [range, message]));
    if (!checks.has(document) || published.get(document) === summary) return;
    published.set(document, summary);
    collection.set(document.uri, diagnostics);
  }

  function check(document: vscode.TextDocument, delayMs: number): void {
    if (!isHandoffFile(document.uri) && !gate.documents.includes(document)) return;
    const onError = (error: unknown): void => logError(services, error);
    const task = checks.get(document) ?? new FoldedTask(() => publish(document), onError);
    checks.set(document, task);
    task.schedule(delayMs);
  }

  function drop(document: vscode.TextDocument): void {
    checks.get(document)?.dispose();
    if (checks.delete(document)) collection.delete(document.uri);
    published.delete(document);
    gate.forget(document);
  }

  function recheck(path: string, delayMs: number): void {
    for (const document of gate.invalidate(path)) check(document, delayMs);
  }

  /** A session that has moved on may have directions that its LOG lacks. */
  function followSessions(): void {
    for (const document of gate.documents) {
      const id = gate.known(document.uri.fsPath)?.log?.session;
      const bytes = index.sessions.find((session) => session.id === id)?.bytes;
      if (bytes !== sessionBytes.get(document)) recheck(document.uri.fsPath, TRANSCRIPT_DELAY_MS);
      sessionBytes.set(document, bytes);
    }
  }

  for (const document of vscode.workspace.textDocuments) check(document, 0);

  return vscode.Disposable.from(
    collection,
    { dispose: () => [...checks.keys()].forEach(drop) },
    vscode.workspace.onDidOpenTextDocument((document) => check(document, 0)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => check(document, TYPING_DELAY_MS)),
    vscode.workspace.onDidCloseTextDocument(drop),
    // A document can outlive its last tab by minutes, and its findings should not.
    vscode.window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
      const shown = documentsIn(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs));
      for (const document of documentsIn(closed)) if (!shown.includes(document)) drop(document);
      for (const document of documentsIn(opened)) check(document, 0);
    }),
    gate.onDidOutdate((document) => check(document, 0)),
    index.onDidChangeFile(({ kind, path }) => {
      if (kind === "project") recheck(path, DISK_DELAY_MS);
    }),
    index.onDidChange((list) => list === "sessions" && followSessions()),
  );
}

function documentsIn(tabs: readonly vscode.Tab[]): vscode.TextDocument[] {
  const uris = new Set(tabs.map((tab) => uriOfTab(tab)?.toString()));
  return vscode.workspace.textDocuments.filter(({ uri }) => uris.has(uri.toString()));
}
