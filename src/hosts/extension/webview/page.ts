import { randomBytes } from "node:crypto";
import * as vscode from "vscode";

export interface Page {
  readonly extensionUri: vscode.Uri;
  /** The name of the script and the style sheet in `dist/webview`. */
  readonly entry: "editor" | "resume";
  readonly title: string;
}

/** VS Code delivers messages without waiting for a slow script. This keeps them for `webview-ui/page/host.ts`. */
const KEEP_EARLY_MESSAGES = `window.earlyMessages = [];
addEventListener("message", (event) => window.earlyMessages?.push(event));`;

/** Loads a page that can run its own script and styles and nothing else: no network, no images, no command links. */
export function showPage(webview: vscode.Webview, { extensionUri, entry, title }: Page): void {
  const folder = vscode.Uri.joinPath(extensionUri, "dist", "webview");
  const asset = (name: string): string =>
    escapeHtml(webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString());
  const nonce = randomBytes(18).toString("base64");
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} 'nonce-${nonce}'`,
    `font-src ${webview.cspSource}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");

  webview.options = { enableScripts: true, enableForms: false, enableCommandUris: false, localResourceRoots: [folder] };
  webview.html = `<!doctype html>
<html lang="${escapeHtml(vscode.env.language)}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta property="csp-nonce" content="${nonce}">
    <meta property="l10n-bundle" content="${escapeHtml(JSON.stringify(vscode.l10n.bundle ?? {}))}">
    <title>${escapeHtml(title)}</title>
    <script nonce="${nonce}">${KEEP_EARLY_MESSAGES}</script>
    <link rel="stylesheet" href="${asset(`${entry}.css`)}">
  </head>
  <body>
    <div id="root"></div>
    <script type="module" nonce="${nonce}" src="${asset(`${entry}.js`)}"></script>
  </body>
</html>`;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
