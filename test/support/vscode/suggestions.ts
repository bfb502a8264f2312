/**
 * Call after the workspace's folders have changed and before asking for suggestions or snippets. VS Code's snippet
 * service finds no file system for the harness's `anchor:` folder, and fails the next request with that error, once.
 */
export function readySuggestions(editor, path) {
  return editor.host(async (vscode, path) => {
    const request = ["vscode.executeCompletionItemProvider", vscode.Uri.file(path), new vscode.Position(0, 0)];
    try {
      await vscode.commands.executeCommand(...request);
    } catch (error) {
      if (!error.message.includes("anchor:")) throw error;
    }
  }, path);
}
