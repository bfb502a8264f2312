import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { Update } from "../../../features/edit/sync/change-link";
import { DocumentSync } from "../../../features/edit/sync/document-sync";
import { describeFailure } from "../../../platform/wording";
import type { ToEditorPage } from "../../protocol/editor";
import { notify } from "../notify";
import { reportError } from "../report-error";
import type { Services } from "../services";
import { isMisread } from "../workspace/misread";
import { DiskCopy } from "./disk-copy";
import { shareDocument } from "./shared-document";

/** A run of typing reaches the document, as one undo step, after this pause or at this age. */
const TYPING_PAUSE_MS = 300;
const LONGEST_RUN_MS = 1500;

const CAUSES = {
  [vscode.TextDocumentChangeReason.Undo]: "undo",
  [vscode.TextDocumentChangeReason.Redo]: "redo",
} as const;

/** Carries text between one page and its document, and ties that to VS Code's saving, undoing and reloading. */
export class TextChannel implements vscode.Disposable {
  private readonly sync: DocumentSync;
  private readonly disk: DiskCopy;
  private readonly subscriptions: vscode.Disposable;
  private pause: NodeJS.Timeout | undefined;
  private deadline: NodeJS.Timeout | undefined;

  constructor(
    services: Services,
    private readonly document: vscode.TextDocument,
    private readonly post: (message: ToEditorPage) => void,
  ) {
    this.sync = new DocumentSync(shareDocument(document), {
      onUpdate: (update) => post({ kind: "update", update }),
      onMerged: () => post({ kind: "merged" }),
      onMergeUndone: () => {
        void notify(
          "warning",
          t("Undo stopped at a merge. If you undo again, your earlier edits go first, and then the other side's."),
        );
        return vscode.commands.executeCommand("redo");
      },
      onRefused: () =>
        void notify("warning", t("VS Code refused your latest changes to this handoff. Copy them before closing it.")),
      onError: (error) => reportError(services, error),
    });
    this.disk = new DiskCopy(services, document, () => post({ kind: "disk-changed" }));
    this.subscriptions = vscode.Disposable.from(
      this.disk,
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.document !== document) return;
        this.sync.documentChanged(event.reason && CAUSES[event.reason]);
        this.disk.documentChanged();
      }),
      vscode.workspace.onWillSaveTextDocument((event) => {
        if (event.document === document) event.waitUntil(this.flush());
      }),
    );
  }

  /** Gives the text to a page that has just loaded. */
  async connect(): Promise<void> {
    const { uri } = this.document;
    const misread = await isMisread(this.document);
    if (misread) void notify("warning", describeFailure({ code: "uncertain-encoding", path: uri.fsPath }));
    const readOnly = misread || vscode.workspace.fs.isWritableFileSystem(uri.scheme) === false;
    this.post({ kind: "text", utf8: new TextEncoder().encode(this.sync.connect()), readOnly });
  }

  receive(update: Update, kind: "typing" | "action"): void {
    this.sync.receive(update, kind);
    clearTimeout(this.pause);
    this.pause = setTimeout(() => void this.flush(), TYPING_PAUSE_MS);
    this.deadline ??= setTimeout(() => void this.flush(), LONGEST_RUN_MS);
  }

  /** Puts all that was typed into the document, then runs `next`. */
  flush(next?: () => PromiseLike<unknown>): Promise<void> {
    clearTimeout(this.pause);
    clearTimeout(this.deadline);
    this.deadline = undefined;
    return this.sync.flush(next);
  }

  mergeWithDisk(panel: vscode.WebviewPanel): Promise<void> {
    return this.sync.reloadKeepingChanges(() => this.disk.reload(panel));
  }

  dispose(): void {
    void this.flush();
    this.subscriptions.dispose();
  }
}
