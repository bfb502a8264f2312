import type * as vscode from "vscode";
import type { HandoffFacts, ToEditorPage } from "../../protocol/editor";
import type { GateState } from "../diagnostics/gate-states";
import { logError, reportError } from "../report-error";
import type { Services } from "../services";

/** Sends a page the LOG and the rest of what the gate reads from disk, each time that any of it changes. */
export class FactFeed implements vscode.Disposable {
  private readonly subscription: vscode.Disposable;
  private context: GateState["context"] | undefined;
  private sent = "";

  constructor(
    private readonly services: Services,
    private readonly document: vscode.TextDocument,
    private readonly post: (message: ToEditorPage) => void,
  ) {
    this.subscription = services.gate.onDidChange((state) => {
      if (this.context && state.uri.toString() === document.uri.toString()) this.send(state);
    });
    // The disk is read while the page loads. `connect` reports any failure.
    services.gate.stateOf(document).catch(() => undefined);
  }

  /** For a page that has just loaded. When the facts cannot be read, the text still opens without them. */
  async connect(): Promise<void> {
    this.context = undefined;
    try {
      const state = await this.services.gate.stateOf(this.document);
      this.sent = "";
      this.send(state);
    } catch (error) {
      this.context = {};
      reportError(this.services, error);
    }
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private send({ context, headingAliases, log }: GateState): void {
    if (context === this.context) return;
    this.context = context;
    // Each save of the file has the disk read again, and mostly to the same result.
    const facts: HandoffFacts = { context, parseOptions: { headingAliases } };
    const serialised = JSON.stringify(facts);
    if (serialised === this.sent) return;
    this.sent = serialised;
    this.post({ kind: "facts", json: new TextEncoder().encode(serialised) });
    if (log) void this.sendContextUse(log.manifest.session);
  }

  private async sendContextUse(sessionId: string): Promise<void> {
    try {
      const use = await this.services.background.run("readContextHistory", sessionId);
      if (use) this.post({ kind: "context-use", use });
    } catch (error) {
      logError(this.services, error);
    }
  }
}
