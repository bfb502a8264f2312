import type { ChangeSet } from "@codemirror/state";
import { applyEdits, type TextEdit } from "../../../platform/text";
import { ChangeLink, rebase, type Update } from "./change-link";
import { changesBetween, toEdits } from "./difference";

/** A document that others change too. Its text has LF line ends here, whatever the file has. */
export interface SharedDocument {
  text(): string;
  /** Applies edits to `text()` as one undo step. False, with nothing applied, when someone else's change came first. */
  apply(edits: readonly TextEdit[]): Promise<boolean>;
}

export interface SyncListener {
  /** Someone else changed the document: pass this to the page. */
  onUpdate(update: Update): void;
  /** The document takes no edits. They stay queued, and are tried again with the next. */
  onRefused(): void;
  onError(error: unknown): void;
}

/** Refusals in a row, with the text unchanged, after which the cause is not a race. */
const MAX_REFUSALS = 3;

/**
 * Keeps a page's copy of a document in step with the document. The page's changes wait in a queue until the document
 * takes them, and are rebased over whatever else happens to it meanwhile.
 */
export class DocumentSync {
  private link = new ChangeLink("host");
  /** The document as last seen. The page's copy is this with `queue` applied. */
  private known: string;
  /** One entry per undo step. */
  private queue: ChangeSet[] = [];
  /** Whether the last entry is a run of typing that may still grow. */
  private typing = false;
  private added = 0;
  private applied = 0;
  private turn: Promise<void> = Promise.resolve();

  constructor(
    private readonly document: SharedDocument,
    private readonly listener: SyncListener,
  ) {
    this.known = document.text();
  }

  /** Starts over with a page that has just loaded, and gives the text for it. */
  connect(): string {
    this.link = new ChangeLink("host");
    return this.pageText();
  }

  /** Queues a change from the page. Typing gathers into one undo step until `flush` or another kind of change. */
  receive(update: Update, kind: "typing" | "action"): void {
    const changes = this.link.receive(update);
    if (changes.length !== (this.queue.at(-1)?.newLength ?? this.known.length)) {
      throw new RangeError("The page sent a change to a text of another length.");
    }
    const run = this.typing && kind === "typing" ? this.queue.pop() : undefined;
    this.queue.push(run ? run.compose(changes) : changes);
    if (!run) this.added += 1;
    this.typing = kind === "typing";
    if (!this.typing) void this.flush();
  }

  /** Call after every change to the document. */
  documentChanged(): void {
    void this.inTurn(() => this.catchUp());
  }

  /** Applies all that the page has sent so far, then runs `next` before anything that it sends later. */
  flush(next?: () => PromiseLike<unknown>): Promise<void> {
    this.typing = false;
    const upTo = this.added;
    return this.inTurn(async () => {
      await this.applyQueue(upTo);
      await next?.();
    });
  }

  /**
   * Merges a file that changed on disk into a document with unsaved changes. `reload` replaces the document with the
   * file and gives the text that both started from, or nothing if it did not. The unsaved changes then go back in.
   */
  async reloadKeepingChanges(reload: () => Promise<string | undefined>): Promise<void> {
    await this.inTurn(async () => {
      this.catchUp();
      const base = await reload();
      if (base === undefined || this.document.text() === this.known) return;
      this.queue.unshift(changesBetween(base, this.known));
      this.applied -= 1;
      this.known = base;
      this.catchUp();
    });
    await this.flush();
  }

  private async applyQueue(upTo: number): Promise<void> {
    for (let refusals = 0; this.applied < upTo;) {
      if (this.catchUp()) refusals = 0;
      const edits = this.queue[0] ? toEdits(this.queue[0]) : [];
      if (edits.length === 0 || (await this.document.apply(edits))) {
        this.known = applyEdits(this.known, edits);
        this.queue.shift();
        this.applied += 1;
      } else if (++refusals === MAX_REFUSALS) {
        this.listener.onRefused();
        return;
      }
    }
  }

  /** Compares texts rather than trusting change events: a reload reports one coarse change for many small ones. */
  private catchUp(): boolean {
    const text = this.document.text();
    if (text === this.known) return false;
    const { own, other } = rebase(this.queue, changesBetween(this.known, text), true);
    this.queue = own;
    this.known = text;
    this.listener.onUpdate(this.link.send(other));
    return true;
  }

  private pageText(): string {
    return this.queue.reduce((text, changes) => applyEdits(text, toEdits(changes)), this.known);
  }

  /** Nothing looks at the document while an edit to it is under way, as the edit would pass for someone else's. */
  private inTurn(work: () => unknown): Promise<void> {
    this.turn = this.turn.then(work).then(
      () => undefined,
      (error: unknown) => this.listener.onError(error),
    );
    return this.turn;
  }
}
