import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { type FromEditorPage, fromEditorPage, type ToEditorPage } from "../../protocol/editor";
import { runCommand } from "../commands";
import { reportError } from "../report-error";
import type { Services } from "../services";
import { receiveMessages } from "../webview/messages";
import { showPage } from "../webview/page";
import { FactFeed } from "./fact-feed";
import { nextTurn } from "./next-turn";
import { toLfOffset } from "./shared-document";
import { TextChannel } from "./text-channel";

/** One open handoff editor: loads the page and routes its messages. */
export class EditorPanel implements vscode.Disposable {
  private readonly text: TextChannel;
  private readonly facts: FactFeed;
  private readonly messages: vscode.Disposable;
  private loaded = false;
  private disposed = false;
  private wantedOffset: number | undefined;

  constructor(
    private readonly services: Services,
    readonly document: vscode.TextDocument,
    readonly panel: vscode.WebviewPanel,
  ) {
    const post = (message: ToEditorPage): void => this.post(message);
    this.text = new TextChannel(services, document, post);
    this.facts = new FactFeed(services, document, post);
    this.messages = receiveMessages(panel.webview, {
      schema: fromEditorPage,
      onMessage: (message) => this.receive(message),
      onError: (error) => reportError(services, error),
    });
    showPage(panel.webview, {
      extensionUri: services.context.extensionUri,
      entry: "editor",
      title: t("Handoff editor"),
    });
  }

  /** Shows an offset into the document, now or once the page has loaded. */
  reveal(offset: number): void {
    this.wantedOffset = this.loaded ? undefined : offset;
    if (this.loaded) this.post({ kind: "reveal", offset: toLfOffset(this.document, offset) });
  }

  dispose(): void {
    this.disposed = true;
    vscode.Disposable.from(this.messages, this.facts, this.text).dispose();
  }

  private post(message: ToEditorPage): void {
    if (!this.disposed) void this.panel.webview.postMessage(message);
  }

  private async receive(message: FromEditorPage): Promise<void> {
    const { services, document, text } = this;
    switch (message.kind) {
      case "ready":
        return this.start();
      case "missed-facts":
        this.facts.sendAgain();
        return this.start();
      case "typing":
      case "action":
        text.receive(message.update, message.kind);
        return;
      case "undo":
      case "redo":
        // The command goes to the active editor, which may be another by the time that the typing is in.
        return text.flush(async () => this.panel.active && vscode.commands.executeCommand(message.kind));
      case "merge":
        return text.mergeWithDisk(this.panel);
      case "command":
        await text.flush();
        return runCommand(`handoff.${message.command}`, document.uri);
      case "side-task":
        await text.flush();
        return runCommand("handoff.sideTask", document.uri, message.ids);
      case "open-inherited":
        await text.flush();
        return (await import("./follow-links")).openInherited(document, message.offset);
      case "open-path":
        return (await import("./follow-links")).openPath(services, document, message.path);
    }
  }

  private async start(): Promise<void> {
    await this.facts.started;
    // A long LOG may have been posted in this turn, and the text can be long too.
    await nextTurn();
    await this.text.connect();
    this.facts.connect();
    this.loaded = true;
    if (this.wantedOffset !== undefined) this.reveal(this.wantedOffset);
  }
}
