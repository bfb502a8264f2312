import * as vscode from "vscode";

/** Read-only documents for text that is on no disk, each kept for as long as it is open. */
export class Pages implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly registrations: vscode.Disposable;
  private count = 0;

  constructor(private readonly scheme: string) {
    this.registrations = vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(scheme, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: ({ path }) => this.texts.get(path),
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === scheme && this.texts.delete(uri.path)),
    );
  }

  /** Sets a page's text and returns its address. The extension of `name` decides the highlighting. */
  write(name: string, text: string): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: this.scheme, path: `/${name}` });
    this.texts.set(uri.path, text);
    this.changed.fire(uri);
    return uri;
  }

  /** A page at an address of its own. One that was shown before would open with its old text for a moment. */
  writeNew(name: string, text: string): vscode.Uri {
    return this.write(`${++this.count}/${name}`, text);
  }

  /** Closes the tabs that show a page, alone or as the right side of a diff. */
  async close(uri: vscode.Uri): Promise<void> {
    const showsPage = ({ input }: vscode.Tab): boolean => {
      if (input instanceof vscode.TabInputTextDiff) return input.modified.toString() === uri.toString();
      return input instanceof vscode.TabInputText && input.uri.toString() === uri.toString();
    };
    await vscode.window.tabGroups.close(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(showsPage)));
  }

  dispose(): void {
    this.registrations.dispose();
  }
}
