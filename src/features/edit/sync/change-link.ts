import { ChangeSet } from "@codemirror/state";

/** A `ChangeSet` as JSON: a number keeps that many characters, a list deletes some and inserts lines. */
export type SerialChanges = (number | [number, ...string[]])[];

export interface Update {
  readonly changes: SerialChanges;
  /** How many of the receiver's updates the sender had applied. This is the version that `changes` refers to. */
  readonly seen: number;
}

/**
 * One end of a link between two copies of a text (the Jupiter protocol). Each end changes its own copy and sends the
 * change at once. Updates that crossed on the way are rebased over each other, so both copies come out the same.
 */
export class ChangeLink {
  private sent = 0;
  private received = 0;
  /** The last updates sent, which the other end had not seen when it last spoke. */
  private unseen: ChangeSet[] = [];

  /** Where both ends insert at one place the page's text comes first, so that a word being typed stays whole. */
  constructor(private readonly end: "page" | "host") {}

  send(changes: ChangeSet): Update {
    this.sent += 1;
    this.unseen.push(changes);
    return { changes: changes.toJSON() as SerialChanges, seen: this.received };
  }

  /** The update as a change to this end's copy. */
  receive({ changes, seen }: Update): ChangeSet {
    const crossed = this.unseen.slice(this.unseen.length - (this.sent - seen));
    const rebased = rebase(crossed, ChangeSet.fromJSON(changes), this.end === "page");
    this.unseen = rebased.own;
    this.received += 1;
    return rebased.other;
  }
}

/** Given a run of changes and another change to the same text, gives each as it applies after the other. */
export function rebase(
  own: readonly ChangeSet[],
  other: ChangeSet,
  ownFirst: boolean,
): { own: ChangeSet[]; other: ChangeSet } {
  let moved = other;
  const rebased = own.map((changes) => {
    const after = changes.map(moved, ownFirst);
    moved = moved.map(changes, !ownFirst);
    return after;
  });
  return { own: rebased, other: moved };
}
