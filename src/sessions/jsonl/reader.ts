import type { JsonObject } from "../../platform/fields";
import type { Recorder } from "../recording/recorder";
import type { AgentId } from "../session";

/**
 * All that Handoff knows about one agent. A reader is pure: the host finds files, splits them into records, mends
 * damage and keeps checkpoints. It must not throw, whatever a record holds.
 */
export interface AgentReader<State = unknown> {
  readonly agent: AgentId;
  /** The agent's own folders on a machine, such as `~/.claude`. They need not exist. */
  configFolders(machine: Machine): readonly string[];
  /**
   * Where transcripts lie in a config folder, such as `projects/x/y.jsonl` with a `*` for any part of a name (one in
   * each name at most). A `.jsonl` pattern covers `.jsonl.zst` too. Of twins, `.jsonl` wins, then `.zst`, then `.json`.
   */
  readonly patterns: readonly string[];
  /** Whether only this agent writes such a record. Asked of a file's first records until a reader says yes. */
  recognises(record: JsonObject): boolean;
  /** What a list shows, from as few records as will do. Undefined for a file that is no session of its own. */
  outline(file: Transcript, disk: Disk): Outline | undefined;
  /** The files whose history this one continues, oldest first. Their records reach the same `Reading` before its own. */
  inherited?(file: Transcript, disk: Disk): readonly Inherited[];
  /** Transcripts of subagents and teammates. Each gets a `Reading` of its own, and all are merged by time. */
  companions?(file: Transcript, disk: Disk, read: MainRead<State>): readonly Companion[];
  /** Starts reading, or goes on from what an earlier `Reading` saved. */
  start(recorder: Recorder, saved?: State): Reading<State>;
}

export interface Reading<State = unknown> {
  /**
   * Takes the next record: a line of a `.jsonl` file, or the whole of a `.json` file. Long strings are decoded only
   * when touched, so touch only what you need. The record and the objects in it serve later lines too: keep strings or
   * copies, and change nothing.
   */
  take(record: JsonObject): void;
  /** All that is needed to go on later, as JSON data or typed arrays. The host redacts its strings (not its keys) before storing it. */
  save(): State;
  /** Records what only the end of the file settles. Called after `save`, so a later read starts without its effects. */
  finish?(): void;
}

export interface Machine {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  readonly variables: Readonly<Record<string, string | undefined>>;
}

/** A look at the two ends of a file. Records are read as they are asked for, so stop early. */
export interface Transcript {
  readonly path: string;
  /** The records of the first few MiB. With `markers`, only the lines that hold one of those ASCII strings. */
  first(...markers: string[]): Iterable<JsonObject>;
  /** As `first`, for the last few hundred KiB, newest first. Nothing for a compressed file. */
  last(...markers: string[]): Iterable<JsonObject>;
  /** As `last`, for 64 KiB only: for a search that often finds nothing, and so reads all that it may. */
  nearEnd(...markers: string[]): Iterable<JsonObject>;
}

/** The files around a transcript. What is absent or unreadable is empty or undefined, never a failure. */
export interface Disk {
  list(folder: string): readonly { readonly name: string; readonly isFolder: boolean }[];
  /** A side file of up to 1 MiB. */
  text(path: string): string | undefined;
  /** A side file that holds one JSON object. */
  json(path: string): JsonObject | undefined;
  transcript(path: string): Transcript | undefined;
  /** Every file in a config folder that the patterns match. */
  transcriptsIn(configFolder: string, patterns: readonly string[]): readonly string[];
  /** Searches the whole of an uncompressed file for an ASCII string. */
  holds(path: string, marker: string): boolean;
}

/** The host redacts and shortens the title. Of several files with one id, the one updated last is the session's. */
export interface Outline {
  readonly id: string;
  /** The folder that the agent was started in; empty when the files do not say. */
  readonly cwd: string;
  /** The SHA-256 of that folder in hex, for an agent that stored nothing else. */
  readonly cwdHash?: string;
  /** Other folders that the session belongs to: a worktree that it entered, the roots of a workspace. */
  readonly otherFolders?: readonly string[];
  /** The session's name, else its first prompt. */
  readonly title?: string;
  /** ISO time; the file's own time when left out. */
  readonly updated?: string;
  readonly tokens?: number;
  /** Nobody has said anything yet, so lists leave it out. */
  readonly empty?: boolean;
}

export interface Inherited {
  readonly path: string;
  /** True for the first record that is not inherited. `offset` is where its line starts, in uncompressed bytes. */
  endsAt(record: JsonObject, offset: number): boolean;
  /**
   * What follows that point: `retracted` after a rewind, `ignored` after a fork. A retracted rest is read by a copy
   * of the `Reading`, so it leaves no trace in the state.
   */
  readonly rest: "retracted" | "ignored";
}

/** What reading the main transcript has shown. */
export interface MainRead<State> {
  readonly state: State;
  readonly inheritedPaths: readonly string[];
}

export interface Companion {
  readonly path: string;
  /** Names the subagent or teammate in the LOG. */
  readonly source: string;
}
