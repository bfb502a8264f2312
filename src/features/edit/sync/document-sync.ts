import { ChangeSet } from "@codemirror/state";
import { applyEdits, type TextEdit } from "../../../platform/text";
import { mergeTexts } from "../merge/merge";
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
  /** That change met edits of the page's, and the two were merged. Comes after `onUpdate`. */
  onMerged(): void;
  /** An undo has just taken the page's side out of a merge. Redo it: the page hears of neither if that works. */
  onMergeUndone(): PromiseLike<unknown>;
  /** The document takes no edits. They stay queued, and are tried again with the next. */
  onRefused(): void;
  onError(error: unknown): void;
}

/** Refusals in a row, with the text unchanged, after which the cause is not a race. */
const MAX_REFUSALS = 3;

/**
 * Keeps a page's copy of a document in step with the document. The page's changes wait in a queue until the document
 * takes them, and are merged with whatever else happens to it meanwhile.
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
  /** Whether the document was changed by undo or redo since it was last seen. */
  private travelled = false;
  /** For each merged text, the other side alone, which is what undoing the merge would leave. */
  private readonly merges = new Map<string, string>();
  /** Whether the last thing that happened was an undo that stopped at a merge. */
  private warned = false;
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
    this.warned = false;
    this.queue.push(run ? run.compose(changes) : changes);
    if (!run) this.added += 1;
    this.typing = kind === "typing";
    if (!this.typing) void this.flush();
  }

  /** Call after every change to the document. An undo that would split a merge is stopped, unless it is repeated. */
  documentChanged(cause?: "undo" | "redo"): void {
    if (cause) this.travelled = true;
    void this.inTurn(async () => {
      if (cause === "undo" && this.merges.get(this.known) === this.document.text()) {
        this.warned = !this.warned;
        if (this.warned) await this.listener.onMergeUndone();
      }
      this.catchUp();
    });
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
      this.mergeWith(this.document.text());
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
    const { known, travelled } = this;
    this.travelled = false;
    if (text === known) return false;
    // The user's own undo, and the trimming of spaces on save, have no words to set against what is being typed.
    if (this.queue.length === 0 || travelled || withoutSpaces(text) === withoutSpaces(known)) this.rebaseOver(text);
    else this.mergeWith(text);
    return true;
  }

  private rebaseOver(text: string): void {
    const { own, other } = rebase(this.queue, changesBetween(this.known, text), true);
    this.queue = own;
    this.known = text;
    this.listener.onUpdate(this.link.send(other));
  }

  /** All that is queued becomes one undo step. The other entries stay, empty, for those who wait for them. */
  private mergeWith(theirs: string): void {
    const mine = this.pageText();
    const merged = mergeTexts({ base: this.known, mine, theirs });
    this.queue = [changesBetween(theirs, merged), ...this.queue.slice(1).map(() => ChangeSet.empty(merged.length))];
    this.known = theirs;
    this.typing = false;
    this.warned = false;
    if (merged !== theirs) this.merges.set(merged, theirs);
    this.listener.onUpdate(this.link.send(changesBetween(mine, merged)));
    this.listener.onMerged();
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

function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, "");
}
