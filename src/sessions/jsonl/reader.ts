import type { JsonObject } from "../../platform/fields";
import type { Disk } from "../disk";
import type { Outline } from "../outline";
import type { Recorder } from "../recording/recorder";
import type { Machine, SessionSource } from "../source";
import type { Template } from "../words/templates";

/**
 * Reads an agent that keeps each session in a `.jsonl` or `.json` file. A reader is pure: `JsonlSource` finds files,
 * splits them into records, mends damage and keeps checkpoints. It must not throw, whatever a record holds.
 */
export interface AgentReader<State = unknown> extends Pick<
  SessionSource,
  "configFolders" | "patterns" | "namedPlaces"
> {
  /**
   * Opts into the scanner, which reads large files about three times as fast. Its records are on loan: a record and
   * the objects in it are reused for later lines, so the reader must change none, and keep only strings, numbers or
   * copies. Long strings are decoded only when they are touched.
   */
  readonly borrowsRecords?: true;
  /** Whether only this agent writes such a record. Asked of a file's first records until a reader says yes. */
  recognises(record: JsonObject): boolean;
  /** What a list shows, from as few records as will do. Undefined for a file that is no session of its own. */
  outline(file: Transcript, disk: Disk): Outline | undefined;
  /** The files whose history this one continues, oldest first. Their records reach the same `Reading` before its own. */
  inherited?(file: Transcript, disk: Disk): readonly Inherited[];
  /** Transcripts of subagents and teammates. Each gets a `Reading` of its own, and all are merged by time. */
  companions?(file: Transcript, disk: Disk, read: MainRead<State>): readonly Companion[];
  /** The custom commands that the agent stores expanded and unmarked, for a session in the folder `cwd`. */
  templates?(file: Transcript, disk: Disk, cwd: string, machine: Machine): readonly Template[];
  /** Starts reading, or goes on from what an earlier `Reading` saved. `path` is for a format that records no times. */
  start(recorder: Recorder, saved?: State, path?: string): Reading<State>;
}

export interface Reading<State = unknown> {
  /** Takes the next record: a line of a `.jsonl` file, or the whole of a `.json` file. */
  take(record: JsonObject): void;
  /** All that is needed to go on later, as JSON data or typed arrays. Its strings, but not its keys, are redacted before it is stored. */
  save(): State;
  /** Records what only the end of the file settles. Called after `save`, so a later read starts without its effects. */
  finish?(): void;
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
