import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import type { Handoff } from "../../core/formats/handoff";
import { isInside } from "../../core/paths";
import type { Background } from "../background/background";
import type { JobResult } from "../background/jobs";

/** How long an editor that is opening has the processor before the transcript is read. */
const OPENING_MS = 1_000;

type Loaded = JobResult<"loadGated">;

/** A handoff as it stands in its document, with what was read from disk for it and the gate's verdict. */
export type GateState = Loaded & {
  readonly uri: vscode.Uri;
  /** The version of the document that all spans refer to. */
  readonly version: number;
};

interface Entry {
  /** Absent when the disk has changed since it was read. */
  loading?: Promise<Loaded>;
  state?: GateState;
}

/** All that a handoff's text decides about what is read from disk for it. */
function diskQuestions({ format, header, paths, citations }: Handoff): string {
  const inherited = new Set(citations.flatMap(({ id, session }) => (session ? `${id}@${session}` : [])));
  return JSON.stringify([format, header, [...new Set(paths.map(({ path }) => path))], [...inherited]]);
}

/** An unchanged LOG keeps its array of items, by whose identity the gate and the editor skip work. */
function withKnownItems(loaded: Loaded, earlier: Loaded | undefined): Loaded {
  const hashOf = (log: Loaded["log"]): string | undefined => (log?.edited ? undefined : log?.manifest.log_hash);
  const hash = hashOf(loaded.log);
  if (!loaded.log || !earlier?.log || hash === undefined || hash !== hashOf(earlier.log)) return loaded;
  const { items } = earlier.log;
  return { ...loaded, log: { ...loaded.log, items }, context: { ...loaded.context, items } };
}

/** The gate's verdict on open documents. Typing reruns the rules alone; the disk is read in the worker, when needed. */
export class GateStates {
  private readonly entries = new Map<vscode.TextDocument, Entry>();
  private readonly changed = new vscode.EventEmitter<GateState>();
  /** Fires for each new state. `context` and `log` keep their identity until the disk is read again. */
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
  async stateOf(document: vscode.TextDocument): Promise<GateState> {
    const entry = this.entries.get(document) ?? {};
    if (!document.isClosed) this.entries.set(document, entry);

    for (;;) {
      const asked = document.getText();
      const loading = (entry.loading ??= this.load(document, entry));
      const loaded = await loading;
      // The worker has judged the text that it was given, so the rules load here only when that is edited.
      const isEdited = (): boolean => document.getText() !== loaded.handoff.text;
      const rules = isEdited() ? await import("./rules") : undefined;
      if (entry.loading !== loading || (!rules && isEdited())) continue;
      if (entry.state?.version === document.version && entry.state.context === loaded.context) return entry.state;

      const text = document.getText();
      const handoff = rules?.parseHandoff(text, loaded) ?? loaded.handoff;
      const outdated = diskQuestions(handoff) !== diskQuestions(loaded.handoff);
      if (outdated) entry.loading = undefined;
      // Text that changed during the read is judged as it is, or steady typing would never get a verdict.
      if (outdated && text === asked) continue;

      const { uri, version } = document;
      entry.state = { ...loaded, handoff, ...rules?.runGate(handoff, loaded.context), uri, version };
      this.changed.fire(entry.state);
      return entry.state;
    }
  }

  /** The latest state of a file that is open, with no waiting. */
  known(path: string): GateState | undefined {
    return [...this.entries.values()].find(({ state }) => state?.uri.fsPath === path)?.state;
  }

  /** Forgets what was read for the documents that a change at `path` may bear on, and returns them. */
  invalidate(path: string): vscode.TextDocument[] {
    const affected = [...this.entries].filter(
      ([{ uri }, { state }]) => !state || isInside(state.projectRoot, path) || isInside(path, uri.fsPath),
    );
    for (const [, entry] of affected) entry.loading = undefined;
    return affected.map(([document]) => document);
  }

  forget(document: vscode.TextDocument): void {
    this.entries.delete(document);
  }

  dispose(): void {
    this.changed.dispose();
    this.outdated.dispose();
  }

  /** The first verdict does not wait for the transcript, which can take seconds to read. */
  private async load(document: vscode.TextDocument, entry: Entry): Promise<Loaded> {
    try {
      const input = { path: document.uri.fsPath, text: document.getText(), skipTranscript: !entry.state };
      const loaded = await this.background.run("loadGated", input);
      if (input.skipTranscript) this.addNewerDirections(document, entry, loaded).catch(this.onError);
      return withKnownItems(loaded, entry.state);
    } catch (error) {
      entry.loading = undefined;
      throw error;
    }
  }

  private async addNewerDirections(document: vscode.TextDocument, entry: Entry, loaded: Loaded): Promise<void> {
    if (loaded.handoff.format !== "prd" || !loaded.log) return;
    await delay(OPENING_MS);
    if (this.entries.get(document) !== entry) return;
    const input = { path: loaded.path, text: loaded.handoff.text };
    const newerDirections = await this.background.run("countNewerDirections", input);
    if (newerDirections === 0 || this.entries.get(document) !== entry) return;
    entry.loading = undefined;
    this.outdated.fire(document);
  }
}
