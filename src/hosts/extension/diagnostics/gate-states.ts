import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { isInside } from "../../../platform/paths";
import type { Background } from "../background/background";
import type { Judgement } from "../background/open-handoffs";

/** How long an editor that is opening has the processor before the transcript is read. */
const OPENING_MS = 1_000;

/** The gate's verdict on a document. `packedLog` is there whenever `log` is, and keeps its identity while it is the same. */
export interface GateState extends Judgement {
  readonly uri: vscode.Uri;
  /** The version of the document that all spans refer to. */
  readonly version: number;
}

interface Entry {
  state?: GateState;
  /** How often the disk has changed, and how many of those changes `state` knows of. */
  diskChanges: number;
  diskChangesRead: number;
  judging?: Promise<void>;
}

/** The gate's verdict on open documents. The worker reads, parses and judges; `parsed-handoff.ts` has the details. */
export class GateStates {
  private readonly entries = new Map<vscode.TextDocument, Entry>();
  private readonly changed = new vscode.EventEmitter<GateState>();
  /** Fires for each new state. */
  readonly onDidChange = this.changed.event;
  private readonly outdated = new vscode.EventEmitter<vscode.TextDocument>();
  /** Fires when a slow fact has come in that the document's state lacks. `stateOf` then gives a new one. */
  readonly onDidOutdate = this.outdated.event;

  constructor(
    private readonly background: Background,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** The documents that have been asked about and are still open. */
  get documents(): vscode.TextDocument[] {
    return [...this.entries.keys()];
  }

  /** The state for the document's text at the moment that the promise settles. */
  stateOf(document: vscode.TextDocument): Promise<GateState> {
    return this.judgeUntil(document, ({ version }) => version === document.version);
  }

  /** A state that is true to the disk. It does not wait for typing, so its spans may be those of an earlier text. */
  factsOf(document: vscode.TextDocument): Promise<GateState> {
    return this.judgeUntil(document, () => true);
  }

  /** The latest state of a file that is open, with no waiting. */
  known(path: string): GateState | undefined {
    return [...this.entries.values()].find(({ state }) => state?.uri.fsPath === path)?.state;
  }

  /** Outdates what was read for the documents that a change at `path` may bear on, and returns them. */
  invalidate(path: string): vscode.TextDocument[] {
    const affected = [...this.entries].filter(
      ([{ uri }, { state }]) => !state || isInside(state.projectRoot, path) || isInside(path, uri.fsPath),
    );
    for (const [, entry] of affected) entry.diskChanges += 1;
    return affected.map(([document]) => document);
  }

  forget(document: vscode.TextDocument): void {
    if (this.entries.delete(document)) this.release(document);
  }

  dispose(): void {
    this.changed.dispose();
    this.outdated.dispose();
  }

  private async judgeUntil(document: vscode.TextDocument, willDo: (state: GateState) => boolean): Promise<GateState> {
    const entry = this.entries.get(document) ?? { diskChanges: 1, diskChangesRead: 0 };
    if (!document.isClosed) this.entries.set(document, entry);
    while (!entry.state || entry.diskChangesRead < entry.diskChanges || !willDo(entry.state)) {
      await (entry.judging ??= this.judge(document, entry).finally(() => {
        entry.judging = undefined;
        if (!this.entries.has(document)) this.release(document);
      }));
    }
    return entry.state;
  }

  /** The first verdict does not wait for the transcript, which can take seconds to read. */
  private async judge(document: vscode.TextDocument, entry: Entry): Promise<void> {
    const { uri, version } = document;
    const { state: earlier, diskChanges } = entry;
    const judgement = await this.background.run("judgeHandoff", {
      key: uri.toString(),
      path: uri.fsPath,
      text: document.getText(),
      reread: entry.diskChangesRead < diskChanges,
      skipTranscript: !earlier,
      heldLog: earlier?.packedLog?.digest,
    });
    const packedLog = judgement.log && (judgement.packedLog ?? earlier?.packedLog);
    entry.state = { ...judgement, packedLog, uri, version };
    entry.diskChangesRead = diskChanges;
    if (!earlier && judgement.log) this.addNewerDirections(document, entry).catch(this.onError);
    this.changed.fire(entry.state);
  }

  private async addNewerDirections(document: vscode.TextDocument, entry: Entry): Promise<void> {
    const isOpen = (): boolean => this.entries.get(document) === entry;
    await delay(OPENING_MS);
    const count = isOpen() ? await this.background.run("countNewerDirections", document.uri.toString()) : 0;
    if (count === 0 || !isOpen()) return;
    entry.diskChanges += 1;
    this.outdated.fire(document);
  }

  private release(document: vscode.TextDocument): void {
    this.background.run("forgetHandoff", document.uri.toString()).catch(this.onError);
  }
}
