import type { EntryContent, FileUse, OpenCall, Task } from "../session";
import type { TimedStep } from "../work/history";

/** Where in a transcript something happened. */
export interface Stamp {
  /** Unique in the session and the same on every read: the agent's own id for the record or call, where it has one. */
  readonly key: string;
  /** ISO time. When left out, the last time that was given. */
  readonly ts?: string;
  /** The prompt that it belongs to, for a reader that retracts by turn. */
  readonly turn?: string;
  /** For a subagent whose records stand in the main file. */
  readonly source?: string;
}

export type TaskChange = Pick<Task, "id"> & Partial<Task>;

/** Task calls are kept as they were made, because what each one changed depends on what is retracted later. */
export type RecordedContent =
  | Exclude<EntryContent, { kind: "tasks" }>
  | { readonly kind: "task-list"; readonly tasks: readonly Task[] }
  | { readonly kind: "task-changes"; readonly changes: readonly TaskChange[] };

export interface RecordedEntry extends Stamp {
  readonly ts: string;
  readonly content: RecordedContent;
  readonly retracted?: boolean;
  /** For a plan: how many of the recording's edits and git steps came before it. */
  readonly workBefore?: { readonly edits: number; readonly steps: number };
}

export type Keyed<T> = T & { readonly key: string };

export interface SessionFacts {
  readonly title?: string;
  readonly branch?: string;
  /** The size of the context window. */
  readonly window?: number;
  /** The client's version. */
  readonly version?: string;
}

export interface TokenSample {
  readonly ts: string;
  readonly tokens: number;
}

/** Token counts, thinned as they come: one in every `stride` is kept. */
export interface TokenHistory {
  readonly samples: readonly TokenSample[];
  readonly stride: number;
  readonly count: number;
  readonly latest?: TokenSample;
}

/** What was read from one transcript and those that it inherits. Plain JSON, redacted and well formed. */
export interface Recording {
  readonly entries: readonly RecordedEntry[];
  readonly edits: readonly Keyed<FileUse>[];
  readonly reads: readonly FileUse[];
  readonly steps: readonly TimedStep[];
  /** For each check of the current turn, the key of its last entry. */
  readonly checksInTurn: readonly (readonly [command: string, key: string])[];
  readonly unfinished?: OpenCall;
  readonly tokens: TokenHistory;
  readonly facts: SessionFacts;
  /** The kinds of user-side records that the reader did not know. */
  readonly unknownKinds: readonly string[];
  /** The last time that was given. */
  readonly clock: string;
  /** Whether the agent did anything. */
  readonly active: boolean;
}

/** What two transcripts both hold counts once. */
export function distinctByKey<Fact extends Keyed<unknown>>(facts: readonly Fact[]): Fact[] {
  return [...new Map(facts.map((fact) => [fact.key, fact])).values()];
}
