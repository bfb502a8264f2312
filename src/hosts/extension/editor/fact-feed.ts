import { isDeepStrictEqual } from "node:util";
import type * as vscode from "vscode";
import type { ToEditorPage } from "../../protocol/editor";
import type { GateState } from "../diagnostics/gate-states";
import { logError, reportError } from "../report-error";
import type { Services } from "../services";

type Facts = Pick<GateState, "facts" | "log" | "packedLog">;

const NOTHING_READ: Facts = { facts: { context: {}, parseOptions: {} } };

/** Sends a page the LOG and the rest of what the gate reads from disk, each time that any of it changes. */
export class FactFeed implements vscode.Disposable {
  /** Settles when the page has been sent its first facts. When they cannot be read, the text opens without them. */
  readonly started: Promise<void>;
  private markStarted: (() => void) | undefined;
  private readonly subscription: vscode.Disposable;
  private sent: Facts | undefined;
  private connected = false;

  constructor(
    private readonly services: Services,
    document: vscode.TextDocument,
    private readonly post: (message: ToEditorPage) => void,
  ) {
    this.started = new Promise((resolve) => (this.markStarted = resolve));
    // This may come well before the answer below: after a save, watchers have the disk read a second time.
    this.subscription = services.gate.onDidChange((state) => {
      if (state.uri.toString() === document.uri.toString()) this.send(state);
    });
    // The disk is read and the LOG travels while the page loads.
    services.gate.factsOf(document).then(
      (state) => this.send(state),
      (error: unknown) => {
        this.send(this.sent ?? NOTHING_READ);
        reportError(services, error);
      },
    );
  }

  /** For a page that has its text, and so can draw the context chart. */
  connect(): void {
    this.connected = true;
    void this.sendContextUse();
  }

  /** For a page that has been reloaded. */
  sendAgain(): void {
    const { sent } = this;
    this.sent = undefined;
    if (sent) this.send(sent);
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private send(state: Facts): void {
    const { sent } = this;
    const { facts, packedLog } = state;
    this.sent = state;
    // Each keystroke gives a new state, and each save has the disk read again, mostly to the same facts.
    const isSameLog = sent !== undefined && packedLog?.digest === sent.packedLog?.digest;
    if (isSameLog && isDeepStrictEqual(facts, sent.facts)) return;
    if (!isSameLog) this.post({ kind: "log", gzip: packedLog?.bytes });
    this.post({ kind: "facts", facts });
    this.markStarted?.();
    if (this.connected) void this.sendContextUse();
  }

  private async sendContextUse(): Promise<void> {
    const sessionId = this.sent?.log?.session;
    if (sessionId === undefined) return;
    try {
      const use = await this.services.background.run("readContextHistory", sessionId);
      if (use) this.post({ kind: "context-use", use });
    } catch (error) {
      logError(this.services, error);
    }
  }
}
