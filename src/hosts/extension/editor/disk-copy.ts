import { isUtf8 } from "node:buffer";
import * as vscode from "vscode";
import { withLf } from "../../../platform/text";
import { logError } from "../report-error";
import type { Services } from "../services";

/** How many versions of the document are kept, to recognise one that is read from disk a moment later. */
const RECENT_VERSIONS = 12;

/**
 * Follows the file behind a document. VS Code does not reload a document with unsaved changes, and on saving it asks
 * to overwrite one side or the other. Knowing the text that both sides started from lets them be merged instead.
 */
export class DiskCopy implements vscode.Disposable {
  private onDisk: string | undefined;
  /** The last text that the file and the document both had. Unknown for a document that was dirty from the start. */
  private base: string | undefined;
  private recent: string[] = [];
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly services: Services,
    private readonly document: vscode.TextDocument,
    private readonly onDiverged: () => void,
  ) {
    const folder = vscode.Uri.joinPath(document.uri, "..");
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, "*"));
    const onEvent = (uri: vscode.Uri): void => {
      if (uri.fsPath === document.uri.fsPath) void this.read().then(() => this.reportDivergence());
    };
    this.subscriptions = vscode.Disposable.from(watcher, watcher.onDidChange(onEvent), watcher.onDidCreate(onEvent));
    this.documentChanged();
    void this.read();
  }

  documentChanged(): void {
    const text = withLf(this.document.getText());
    if (text !== this.recent.at(-1)) this.recent = [...this.recent, text].slice(-RECENT_VERSIONS);
    if (text === this.onDisk) this.base = text;
    this.reportDivergence();
  }

  /** Loads the file into the document and gives the base. VS Code can revert only the active editor, so `panel` must be it. */
  async reload(panel: vscode.WebviewPanel): Promise<string | undefined> {
    await this.read();
    if (!panel.active || !this.hasDiverged()) return undefined;
    const { base } = this;
    // The file may change again before VS Code reads it, so the next base has to be found anew.
    this.base = undefined;
    await vscode.commands.executeCommand("workbench.action.files.revert");
    await this.read();
    return base;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async read(): Promise<void> {
    try {
      const { uri, encoding } = this.document;
      this.onDisk = withLf(await decode(await vscode.workspace.fs.readFile(uri), encoding));
      if (this.recent.includes(this.onDisk)) this.base = this.onDisk;
    } catch (error) {
      this.onDisk = undefined;
      logError(this.services, error);
    }
  }

  private reportDivergence(): void {
    if (this.hasDiverged()) this.onDiverged();
  }

  private hasDiverged(): boolean {
    const { base, onDisk } = this;
    return this.document.isDirty && base !== undefined && onDisk !== undefined && base !== onDisk;
  }
}

/** VS Code's own decoder holds up the extension host several times as long, so plain UTF-8 does without it. */
async function decode(bytes: Uint8Array, encoding: string): Promise<string> {
  if (encoding === "utf8" && isUtf8(bytes)) return new TextDecoder().decode(bytes);
  return vscode.workspace.decode(bytes, { encoding });
}
