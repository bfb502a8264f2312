import type * as vscode from "vscode";
import type { HandoffFacts, LogFacts, ToEditorPage } from "../../protocol/editor";
import type { GateState } from "../diagnostics/gate-states";
import { logError, reportError } from "../report-error";
import type { Services } from "../services";

const NOTHING_READ: Pick<GateState, "context" | "headingAliases" | "log"> = { context: {} };

/** Sends a page the LOG and the rest of what the gate reads from disk, each time that any of it changes. */
export class FactFeed implements vscode.Disposable {
  private readonly subscription: vscode.Disposable;
  private state: typeof NOTHING_READ | undefined;
  private sentLog = "";
  private sentFacts = "";
  private connected = false;

  constructor(
    private readonly services: Services,
    private readonly document: vscode.TextDocument,
    private readonly post: (message: ToEditorPage) => void,
  ) {
    this.subscription = services.gate.onDidChange((state) => {
      if (state.uri.toString() === document.uri.toString()) this.send(state);
    });
    // The disk is read and the LOG travels while the page loads. `catchUp` reports any failure.
    services.gate.stateOf(document).then(
      (state) => this.send(state),
      () => undefined,
    );
  }

  /** Sends what has not been sent. When the facts cannot be read, the text still opens without them. */
  async catchUp(): Promise<void> {
    try {
      this.send(await this.services.gate.stateOf(this.document));
    } catch (error) {
      this.send(NOTHING_READ);
      reportError(this.services, error);
    }
  }

  /** For a page that has its text, and so can draw the context chart. */
  connect(): void {
    this.connected = true;
    void this.sendContextUse();
  }

  forgetSent(): void {
    this.state = undefined;
    this.sentLog = this.sentFacts = "";
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private send(state: typeof NOTHING_READ): void {
    const before = this.state?.context;
    this.state = state;
    if (state.context === before) return;

    // Each save of the file has the disk read again, and mostly to the same result.
    const { items, ...context } = state.context;
    const facts: HandoffFacts = { context, parseOptions: { headingAliases: state.headingAliases } };
    const logJson = before && before.items === items ? this.sentLog : JSON.stringify({ items } satisfies LogFacts);
    const factsJson = JSON.stringify(facts);
    if (logJson === this.sentLog && factsJson === this.sentFacts) return;
    if (logJson !== this.sentLog) this.post({ kind: "log", json: new TextEncoder().encode(logJson) });
    this.post({ kind: "facts", facts });
    [this.sentLog, this.sentFacts] = [logJson, factsJson];
    if (this.connected) void this.sendContextUse();
  }

  private async sendContextUse(): Promise<void> {
    const sessionId = this.state?.log?.manifest.session;
    if (sessionId === undefined) return;
    try {
      const use = await this.services.background.run("readContextHistory", sessionId);
      if (use) this.post({ kind: "context-use", use });
    } catch (error) {
      logError(this.services, error);
    }
  }
}
