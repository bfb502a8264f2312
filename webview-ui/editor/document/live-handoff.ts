import { Annotation, ChangeSet, type EditorState, type Extension } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { ChangeLink, type Update } from "../../../src/features/edit/sync/change-link";
import { toChangeSet, toEdits } from "../../../src/features/edit/sync/difference";
import type { Handoff } from "../../../src/handoff/handoff";
import type { HandoffFacts } from "../../../src/hosts/protocol/editor";
import type { TextEdit } from "../../../src/platform/text";
import { host, remember } from "../host";
import { showAnalysis } from "../source/marks";
import { analyse, type Analysis } from "./analysis";
import { followSteps } from "./step-keys";

const origin = Annotation.define<"host" | "typing" | "action">();

export interface Snapshot extends Analysis {
  /** One per step, the same for as long as it is the same step. */
  readonly stepKeys: readonly number[];
}

/**
 * The page's copy of the handoff. Its text lives in one CodeMirror view, whichever view is showing. Every change goes
 * to the extension at once, and the gate runs again as soon as the change has been drawn.
 */
export class LiveHandoff {
  readonly view: EditorView;
  private readonly link = new ChangeLink("page");
  private readonly listeners = new Set<() => void>();
  private latest: Snapshot;
  /** What has changed since `latest`. */
  private since: ChangeSet | undefined;
  private followNextUpdate = false;

  constructor(
    text: string,
    private facts: HandoffFacts,
    extensions: (live: LiveHandoff) => Extension,
  ) {
    const analysis = analyse(text, facts);
    this.latest = { ...analysis, stepKeys: analysis.handoff.steps.map((_step, index) => index) };
    this.view = new EditorView({
      doc: text,
      selection: { anchor: Math.min(host.savedState()?.cursor ?? 0, text.length) },
      extensions: [extensions(this), EditorView.updateListener.of((update) => this.viewUpdated(update))],
    });
    this.view.dispatch({ effects: showAnalysis.of(analysis) });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** For drawing. It may be a keystroke behind. */
  readonly snapshot = (): Snapshot => this.latest;

  readonly cursor = (): number => this.view.state.selection.main.from;

  /** For acting: its spans refer to the text as it is now. */
  current(): Snapshot {
    if (this.since) {
      const analysis = analyse(this.view.state.doc.toString(), this.facts);
      this.latest = { ...analysis, stepKeys: followSteps(this.latest, analysis.handoff.steps, this.since) };
      this.since = undefined;
      this.view.dispatch({ effects: showAnalysis.of(analysis) });
      this.notify();
    }
    return this.latest;
  }

  /** Applies edits as one undo step, or as part of a run of typing. False when there was nothing to change. */
  edit(makeEdits: (handoff: Handoff) => readonly TextEdit[], kind: "typing" | "action" = "action"): boolean {
    const { handoff, failure } = this.current();
    const edits = failure || this.view.state.readOnly ? [] : makeEdits(handoff);
    if (edits.length === 0) return false;
    this.view.dispatch({ changes: toChangeSet(edits, handoff.text.length), annotations: origin.of(kind) });
    this.current();
    return true;
  }

  receive(update: Update): void {
    const changes = this.link.receive(update);
    const [first] = this.followNextUpdate ? toEdits(changes) : [];
    const anchor = first ? first.start + first.text.length : cursorInMovedLine(this.view.state, changes);
    const cursor = anchor === undefined ? undefined : { selection: { anchor }, scrollIntoView: true };
    this.followNextUpdate = false;
    this.view.dispatch({ changes, ...cursor, annotations: origin.of("host"), filter: false });
    // At once, or a form could write a field back as it was before the update.
    this.current();
  }

  setFacts(facts: HandoffFacts): void {
    this.facts = facts;
    this.since ??= ChangeSet.empty(this.view.state.doc.length);
    this.current();
  }

  /** The history is VS Code's. Asking for it by message keeps it in order with the keystrokes still on their way. */
  travel(kind: "undo" | "redo"): void {
    this.followNextUpdate = true;
    host.post({ kind });
  }

  private viewUpdated({ transactions, selectionSet }: ViewUpdate): void {
    for (const transaction of transactions.filter(({ docChanged }) => docChanged)) {
      const pasted = transaction.isUserEvent("input.paste") || transaction.isUserEvent("delete.cut");
      const kind = transaction.annotation(origin) ?? (pasted ? "action" : "typing");
      if (kind !== "host") {
        this.followNextUpdate = false;
        host.post({ kind, update: this.link.send(transaction.changes) });
      }
      if (!this.since) afterPaint(() => this.current());
      this.since = this.since?.compose(transaction.changes) ?? transaction.changes;
    }
    if (selectionSet) {
      remember({ cursor: this.cursor() });
      this.notify();
    }
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}

/** A line that moved looks deleted. Left behind, the cursor would type into whatever took its place. */
function cursorInMovedLine({ doc, selection }: EditorState, changes: ChangeSet): number | undefined {
  const { head } = selection.main;
  const line = doc.lineAt(head);
  if (!line.text.trim() || !changes.touchesRange(line.from, line.to)) return undefined;
  const text = `\n${changes.apply(doc).toString()}\n`;
  const start = text.indexOf(`\n${line.text}\n`);
  return start >= 0 && start === text.lastIndexOf(`\n${line.text}\n`) ? start + head - line.from : undefined;
}

function afterPaint(task: () => void): void {
  requestAnimationFrame(() => setTimeout(task));
}
