import type { Environment } from "../platform/environment";
import type { JsonObject } from "../platform/fields";
import type { Pace } from "../platform/work";
import type { Cache } from "./cache";
import type { Disk } from "./disk";
import type { Outline } from "./outline";
import type { SessionParts } from "./recording/assemble";
import type { AgentId } from "./session";

export type Machine = Pick<Environment, "platform" | "home" | "variables">;

/** As much of an agent as it takes to find and read its sessions. */
export interface SessionKeeper {
  readonly id: AgentId;
  /** The product's name, which is not translated. */
  readonly name: string;
  /** One for each way in which the agent has stored sessions. */
  readonly sources: readonly SessionSource[];
}

/** One way of storing sessions: files, folders or a database. `JsonlSource` serves for files of JSON records. */
export interface SessionSource {
  /** The agent's own folders on a machine, the usual one first. They need not exist. */
  configFolders(machine: Machine): readonly string[];
  /**
   * The files in a config folder that hold sessions, such as `projects/x/y.jsonl` or `state.db`. A `*`
   * stands for any part of a name, once in each name at most. A `.jsonl` pattern covers `.jsonl.zst` too.
   */
  readonly patterns: readonly string[];
  /** Places that a variable names outright, each with patterns of its own. */
  namedPlaces?(machine: Machine): readonly NamedPlace[];
  /** A glob for the files that change with a session, from the deepest folder that a pattern names without a `*`. */
  readonly watched: string;
  /**
   * The sessions in one file that a pattern matched, without reading their messages. Throws a `HandoffError` for a
   * file that cannot be read or has an unknown schema. That is reported, and all other files are still listed.
   */
  sessionsIn(path: string, disk: Disk): readonly StoredSession[] | Promise<readonly StoredSession[]>;
  /**
   * Whether a session is this source's. Every source is first asked with the reference alone. If none says yes and the
   * reference names a file, all are asked again with each of its first records.
   */
  owns(reference: string, record?: JsonObject): boolean;
  /** Reads a whole session, each conversation in it through a `Recorder`. */
  read(reference: string, context: ReadContext): Promise<SessionParts>;
}

export interface NamedPlace {
  readonly folder: string;
  readonly patterns: readonly string[];
}

export interface StoredSession {
  /**
   * Names the session to `SessionSource.read`, and is stored in manifests. It is the absolute path of a file or a
   * folder, with `#` and a key after it where that holds many sessions. Only its source may take it apart or open it.
   */
  readonly reference: string;
  /** Undefined when the session is gone. While the stamp stays the same, so does the outline. */
  stamp(): SourceStamp | undefined;
  /** Asked after `stamp`. Undefined for what is no session of its own, such as a subagent's. */
  outline(): Outline | undefined;
}

export interface SourceStamp {
  /** 0 where the size is not known without reading the session. */
  readonly bytes: number;
  readonly modifiedMs: number;
}

export interface ReadContext {
  readonly agent: AgentId;
  readonly cache: Cache;
  readonly machine: Machine;
  /** Pause whenever it is due, so that progress shows and Cancel works. */
  readonly pace: Pace;
}
