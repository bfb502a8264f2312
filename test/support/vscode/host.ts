import { readFileSync } from "node:fs";

/** What a test can do through the extension host's real `vscode` API. */
export function hostActions(machine) {
  /**
   * Runs `(vscode, argument, { require, context, state, subscriptions }) => …` in the extension host.
   * The function travels as source, so it sees no variable of the test. The argument and the result travel as JSON.
   * `state` lasts, and `subscriptions` stay registered, until the test ends.
   */
  async function host(run, argument = undefined) {
    const { port, token } = JSON.parse(readFileSync(machine.variables.HANDOFF_TEST_DRIVER, "utf8"));
    const response = await fetch(`http://127.0.0.1:${port}`, {
      method: "POST",
      headers: { authorization: token, connection: "close" },
      body: JSON.stringify({ source: String(run), argument }),
    });
    const { value, error } = await response.json();
    if (error) throw new Error(`In the extension host: ${error}`);
    return value;
  }

  const invoke = (id, args, wait) =>
    host(
      async (vscode, { id, args, wait }) => {
        const running = vscode.commands.executeCommand(id, ...args.map((a) => (a?.file ? vscode.Uri.file(a.file) : a)));
        if (wait) await running;
      },
      { id, args, wait },
    );

  return {
    host,

    /** Runs a command to its end. An argument `{ file }` becomes a Uri. */
    execute: (id, ...args) => invoke(id, args, true),

    /** Starts a command that will wait for the user. */
    start: (id, ...args) => invoke(id, args, false),

    openText: (path) =>
      host(async (vscode, path) => void (await vscode.window.showTextDocument(vscode.Uri.file(path))), path),

    /** The text of a document, unsaved edits included. */
    documentText: (path) =>
      host(async (vscode, path) => (await vscode.workspace.openTextDocument(path)).getText(), path),

    /** Handoff's diagnostics for a file. Lines count from 1. */
    diagnostics: (path) =>
      host(
        (vscode, path) =>
          vscode.languages
            .getDiagnostics(vscode.Uri.file(path))
            .filter(({ source }) => source === "Handoff")
            .map(({ code, message, severity, range }) => ({
              code: code.value,
              link: code.target.toString(),
              message,
              severity: vscode.DiagnosticSeverity[severity],
              line: range.start.line + 1,
            })),
        path,
      ),

    /** The active tab. `viewType` is set for a custom editor or a webview. */
    activeTab: () =>
      host((vscode) => {
        const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
        return (
          tab && { label: tab.label, path: tab.input?.uri?.fsPath, viewType: tab.input?.viewType, dirty: tab.isDirty }
        );
      }),

    /** Changes a user setting until the test ends. */
    configure: (key, value) =>
      host(
        async (vscode, { key, value }, { subscriptions }) => {
          const update = (to) => vscode.workspace.getConfiguration().update(key, to, vscode.ConfigurationTarget.Global);
          const before = vscode.workspace.getConfiguration().inspect(key)?.globalValue;
          subscriptions.push({ dispose: () => update(before) });
          await update(value);
        },
        { key, value },
      ),
  };
}
