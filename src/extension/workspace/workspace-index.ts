import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { SessionSummary } from "../../core/session/session";
import type { ListedHandoff } from "../../usecases/list";
import type { Background } from "../background/background";
import { FoldedTask } from "./folded-task";

/** A file that changed on disk. `project` covers handoffs and all else in a `.claude` folder. */
export interface FileChange {
  readonly kind: "project" | "transcript" | "baton";
  readonly path: string;
}

const HANDOFF_SCAN_DELAY_MS = 150;
/** A working agent appends to its transcript several times a second. */
const SESSION_SCAN_DELAY_MS = 700;

/** The handoffs and sessions of all workspace folders, kept current by file watchers. */
export class WorkspaceIndex {
  /** Best candidate for a resume first. */
  handoffs: readonly ListedHandoff[] = [];
  /** Newest first. */
  sessions: readonly SessionSummary[] = [];

  private readonly changed = new vscode.EventEmitter<"handoffs" | "sessions">();
  /** Fires when one of the two lists has become different. */
  readonly onDidChange = this.changed.event;

  private readonly fileChanged = new vscode.EventEmitter<FileChange>();
  /** Fires at once for each watched file, before the lists have caught up. */
  readonly onDidChangeFile = this.fileChanged.event;

  private readonly handoffScan: FoldedTask;
  private readonly sessionScan: FoldedTask;

  constructor(
    private readonly background: Background,
    onError: (error: unknown) => void,
  ) {
    this.handoffScan = new FoldedTask(() => this.scanHandoffs(), onError);
    this.sessionScan = new FoldedTask(() => this.scanSessions(), onError);
  }

  /** The workspace folders that are on disk. */
  get folders(): string[] {
    const folders = vscode.workspace.workspaceFolders ?? [];
    return folders.filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath);
  }

  /** Scans now. Settles when both lists are at least as new as this call. */
  async refresh(): Promise<void> {
    await Promise.all([this.handoffScan.run(), this.sessionScan.run()]);
  }

  /** Waits for the scans that are running or due, and starts no other. */
  async settled(): Promise<void> {
    await Promise.all([this.handoffScan.settled(), this.sessionScan.settled()]);
  }

  /** Watchers report here. So does a command that has written a file, as a watcher may be late or excluded. */
  noteChange(change: FileChange): void {
    if (change.kind === "project") this.handoffScan.schedule(HANDOFF_SCAN_DELAY_MS);
    if (change.kind === "transcript") this.sessionScan.schedule(SESSION_SCAN_DELAY_MS);
    this.fileChanged.fire(change);
  }

  dispose(): void {
    vscode.Disposable.from(this.handoffScan, this.sessionScan, this.changed, this.fileChanged).dispose();
  }

  private async scanHandoffs(): Promise<void> {
    const { folders } = this;
    const handoffs = folders.length > 0 ? await this.background.run("listHandoffs", { folders }) : [];
    if (isDeepStrictEqual(handoffs, this.handoffs)) return;
    this.handoffs = handoffs;
    this.changed.fire("handoffs");
  }

  private async scanSessions(): Promise<void> {
    const { folders } = this;
    const sessions = folders.length > 0 ? await this.background.run("listSessions", folders) : [];
    if (isDeepStrictEqual(sessions, this.sessions)) return;
    this.sessions = sessions;
    this.changed.fire("sessions");
  }
}
