import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { ListedHandoff } from "../../../features/list/list";
import type { SessionSummary } from "../../../sessions/session";
import type { Background } from "../background/background";
import { FoldedTask } from "./folded-task";
import type { LastHandoffs } from "./last-handoffs";

/** A file that changed on disk. `project` covers handoffs and all else in a `.claude` folder. */
export interface DiskChange {
  readonly kind: "project" | "transcript" | "baton";
  readonly path: string;
}

const HANDOFF_SCAN_DELAY_MS = 150;
/** A working agent appends to its transcript several times a second. */
const SESSION_SCAN_DELAY_MS = 700;

/** The handoffs and sessions of all workspace folders, kept current by file watchers. */
export class WorkspaceIndex {
  /** Best candidate for a resume first. Until a scan ends it may be an earlier window's list: await `settled` to act on it. */
  handoffs: readonly ListedHandoff[] = [];
  /** Newest first. */
  sessions: readonly SessionSummary[] = [];

  private readonly changed = new vscode.EventEmitter<"handoffs" | "sessions">();
  /** Fires when one of the two lists has become different. */
  readonly onDidChange = this.changed.event;

  private readonly fileChanged = new vscode.EventEmitter<DiskChange>();
  /** Fires at once for each watched file, before the lists have caught up. */
  readonly onDidChangeFile = this.fileChanged.event;

  private readonly handoffScan: FoldedTask;
  private readonly sessionScan: FoldedTask;
  private listingNewest: Promise<unknown> | undefined;
  private refreshing: Promise<unknown> | undefined;

  constructor(
    private readonly background: Background,
    private readonly last: LastHandoffs,
    private readonly onError: (error: unknown) => void,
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
    await (this.refreshing = Promise.all([this.sessionScan.run(), this.handoffScan.run()]));
  }

  /** Waits for the latest `refresh`. Work on details does so, as it would take the worker from the scans. */
  async filled(): Promise<void> {
    await this.refreshing;
  }

  /** Waits for the scans that are running or due, and starts no other. */
  async settled(): Promise<void> {
    await Promise.all([this.handoffScan.settled(), this.sessionScan.settled()]);
  }

  /** Watchers report here. So does a command that has written a file, as a watcher may be late or excluded. */
  noteChange(change: DiskChange): void {
    if (change.kind === "project") this.handoffScan.schedule(HANDOFF_SCAN_DELAY_MS);
    if (change.kind === "transcript") this.sessionScan.schedule(SESSION_SCAN_DELAY_MS);
    this.fileChanged.fire(change);
  }

  dispose(): void {
    vscode.Disposable.from(this.handoffScan, this.sessionScan, this.changed, this.fileChanged).dispose();
  }

  private async scanHandoffs(): Promise<void> {
    const { folders } = this;
    if (folders.length === 0) {
      this.setHandoffs([]);
      return;
    }
    if (this.handoffs.length === 0) this.setHandoffs(this.last.of(folders));
    // The two would share the worker, and the sessions are much the quicker.
    await this.listingNewest;
    const handoffs = await this.background.run("listHandoffs", { folders });
    this.setHandoffs(handoffs);
    this.last.keep(folders, handoffs).catch(this.onError);
  }

  private setHandoffs(handoffs: readonly ListedHandoff[]): void {
    if (isDeepStrictEqual(handoffs, this.handoffs)) return;
    this.handoffs = handoffs;
    this.changed.fire("handoffs");
  }

  /** Thousands of transcripts take seconds to list for the first time, so the newest and the handoffs go first. */
  private async scanSessions(): Promise<void> {
    const { folders } = this;
    const quickly = folders.length > 0 ? this.background.run("listSessionsQuickly", folders) : undefined;
    this.listingNewest = quickly?.catch(() => undefined);
    const { sessions = [], complete = true } = (await quickly) ?? {};
    this.setSessions(sessions);
    if (complete) return;
    await this.handoffScan.settled();
    this.setSessions(await this.background.run("listSessions", folders));
  }

  private setSessions(sessions: readonly SessionSummary[]): void {
    if (isDeepStrictEqual(sessions, this.sessions)) return;
    this.sessions = sessions;
    this.changed.fire("sessions");
  }
}
