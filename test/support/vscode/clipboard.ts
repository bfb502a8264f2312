import { until } from "./until";

/** The clipboard's text. It pastes into a new file, as a browser lets no page read the clipboard unasked. */
export async function pasted(editor) {
  await editor.execute("workbench.action.files.newUntitledFile");
  await editor.page.locator(".editor-instance .monaco-editor").click();
  await editor.page.keyboard.press("ControlOrMeta+V");
  return until(() => editor.host((vscode) => vscode.window.activeTextEditor?.document.getText()), "the pasted text");
}
