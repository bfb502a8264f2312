import { asString, asTime, type JsonObject } from "../../platform/fields";
import { oneLine } from "../../platform/text";
import { cleanText } from "../../secrets/clean-text";
import type { Recorder } from "../../sessions/recording/recorder";
import { fingerprint, type TypedEntry } from "../../sessions/words/typed-text";
import { enqueuedIn } from "./prompts";

/** A reason for leaving the queue that means that the agent never saw the message. */
const WITHDRAWN = /cancel|discard|clear|delet|recall|withdr/i;
/** Messages that nothing ever settles must not pile up in the saved state. */
const MOST_KEPT = 100;

interface Queued {
  readonly key: string;
  readonly ts: string | undefined;
  readonly said: TypedEntry;
  /** Its text as `comparable` gives it. */
  readonly text: string;
  /** `shown`: a row of its own holds it, and the queue has yet to say that it left. */
  stage: "waiting" | "shown" | "removed" | "recorded";
  /** A later prompt passed it by, so it may have left the queue unnoticed. */
  passed?: boolean;
  /** The client gave a reason for removing it. Versions that do so also write a row for it. */
  explained?: boolean;
}

export interface SavedQueue {
  readonly messages: readonly Queued[];
  readonly dequeued: number;
}

/**
 * What the user types while the agent works. A message leaves the queue by `dequeue`, to be the next prompt; by
 * `popAll`, back into the input box; or by `remove`, into the running turn. Up to about 2.1.91 that last way writes no
 * other row, so a removed message is recorded from here unless one has come by the agent's next reply.
 */
export class Queue {
  #messages: Queued[];
  /** How many have left to be the next prompt. */
  #dequeued: number;

  constructor(
    private readonly recorder: Recorder,
    saved: SavedQueue = { messages: [], dequeued: 0 },
  ) {
    this.#messages = saved.messages.map((message) => ({ ...message }));
    this.#dequeued = saved.dequeued;
  }

  take(row: JsonObject): void {
    const said = enqueuedIn(row);
    const text = said && comparable(said.text);
    if (row.operation === "dequeue") this.#dequeued++;
    else if (row.operation === "remove") this.#remove(row, text);
    else if (row.operation === "popAll" || row.operation === "popOne") this.#takeBack(row, text);
    else if (!said || !text) return;
    else if (row.operation !== "enqueue") this.recorder.unknown(`queue-operation ${asString(row.operation) ?? ""}`);
    else {
      const ts = asTime(row.timestamp);
      this.#messages.push({ key: `queued ${ts ?? ""} ${fingerprint(text)}`, ts, said, text, stage: "waiting" });
      if (this.#messages.length > MOST_KEPT) this.#messages.shift();
    }
  }

  /** A `queued_command` attachment holds this text. */
  attached(raw: string): void {
    if (this.#messages.length === 0) return;
    const text = comparable(raw);
    const alike = this.#messages.filter((message) => message.stage !== "shown" && text.includes(message.text));
    const same = alike.filter((message) => message.text === text);
    const message = same.find(({ stage }) => stage !== "recorded") ?? same[0] ?? alike.find(isRemoved);
    if (message?.stage === "waiting") message.stage = "shown";
    else this.#drop(message);
  }

  /** A user row holds this text. Messages that left the queue together may share one. */
  prompted(raw: string, byPerson: boolean): void {
    const dequeued = this.#dequeued;
    this.#dequeued = Math.max(0, dequeued - 1);
    if (this.#messages.length === 0) return;
    const text = comparable(raw);
    const open = this.#messages.filter(({ stage }) => stage !== "recorded");
    const same = (messages: readonly Queued[]): Queued | undefined => messages.find((other) => other.text === text);
    const message = same(open) ?? (dequeued > 0 ? same(this.#messages) : undefined);
    if (message) this.#drop(message);
    else if (byPerson && dequeued > 0) {
      const waiting = open.filter(({ stage }) => stage === "waiting");
      const joined = waiting.filter((other) => text.includes(other.text));
      // The row may spell it otherwise, as when a paste was still folded in the queue.
      for (const other of joined.length > 0 ? joined : waiting.slice(0, 1)) this.#drop(other);
    }
    if (!byPerson) return;
    this.#messages = this.#messages.filter(({ stage }) => stage === "waiting" || stage === "removed");
    for (const other of this.#messages) other.passed = true;
  }

  /** Records the messages that went into the turn and got no row. */
  deliver(turn: string | undefined): void {
    for (const message of this.#messages) {
      if (!isRemoved(message)) continue;
      this.recorder.entry({ key: message.key, ts: message.ts, turn }, message.said);
      message.stage = "recorded";
    }
  }

  /** The agent goes on, so whatever was dequeued has had its row. */
  replied(turn: string | undefined): void {
    this.#dequeued = 0;
    this.deliver(turn);
  }

  finish(turn: string | undefined): void {
    this.#messages = this.#messages.filter(({ explained }) => !explained);
    this.deliver(turn);
  }

  save(): SavedQueue {
    return { messages: this.#messages.map((message) => ({ ...message })), dequeued: this.#dequeued };
  }

  /** A bare row does not say which message left. The client's own notes can stay behind, so they are not counted. */
  #remove(row: JsonObject, text: string | undefined): void {
    const queued = this.#messages.filter(({ stage }) => stage === "waiting" || stage === "shown");
    const removed =
      row.content === undefined || row.content === null
        ? queued.slice(
            0,
            Math.max(
              0,
              queued.findIndex(({ passed }) => !passed),
            ) + 1,
          )
        : queued.filter((message) => message.text === text).slice(0, 1);
    const reason = asString(row.reason);
    for (const message of removed) {
      if (message.stage === "shown" || WITHDRAWN.test(reason ?? "")) this.#drop(message);
      else Object.assign(message, { stage: "removed", explained: reason !== undefined });
    }
  }

  #takeBack(row: JsonObject, text: string | undefined): void {
    const waiting = this.#messages.filter(({ stage }) => stage === "waiting");
    const isNamed = (message: Queued): boolean => message.text === text;
    const named = waiting.find(isNamed) ?? this.#messages.findLast(isNamed);
    const isOthers = text === undefined && Boolean(row.content);
    for (const message of named ? [named] : isOthers ? [] : waiting) this.#drop(message);
  }

  /** If it was recorded, the `remove` that it was taken for belonged to a note of the client's. */
  #drop(message: Queued | undefined): void {
    if (message?.stage === "recorded") this.recorder.forget(message.key);
    this.#messages = this.#messages.filter((other) => other !== message);
  }
}

function isRemoved({ stage }: Queued): boolean {
  return stage === "removed";
}

/** A saved state is redacted, so texts are compared that way. */
function comparable(text: string): string {
  return oneLine(cleanText(text));
}
