import type { LogItem } from "../../log/item";
import type { SessionWork } from "../../log/session-work";
import type { Failure } from "../../platform/errors";
import type { PlanItemFacts } from "./finding";

/** All that the gate knows besides the handoff. Plain data, so it can be sent to a webview. `{}` is a valid one. */
export interface GateContext {
  /** Absent when the LOG is. Pass the same array on each run: what is derived from it is cached. */
  readonly items?: readonly LogItem[];
  /** The cited items of earlier sessions whose LOGs are at hand, by ids such as `d3@1a2b3c4d`. */
  readonly inheritedItems?: Readonly<Record<string, LogItem>>;
  /** What the session ran and changed. */
  readonly work?: SessionWork;
  /** Of the commits and files that the handoff says were made, those that the repository does not have. */
  readonly absent?: readonly string[];
  /** Set when the session's edits are all uncommitted, and nothing was committed since it began. */
  readonly nothingCommitted?: boolean;
  /** The PRD that was saved at this path, when the file no longer is one. */
  readonly replaced?: { readonly path: string; readonly text: string };
  readonly logEdited?: boolean;
  /** How many directions the session has that the LOG lacks. */
  readonly newerDirections?: number;
  readonly planItems?: readonly PlanItemFacts[];
  /** The subjects of the session's completed tasks. */
  readonly finishedTasks?: readonly string[];
  /** Cited paths, as written, that existed when the handoff was written and are gone. */
  readonly stalePaths?: readonly string[];
  /** Why the manifest, a plan file or the settings could not be read, and which texts are guesses. */
  readonly unreadable?: readonly {
    readonly source: "manifest" | "plan" | "config" | "encoding";
    readonly failure: Failure;
  }[];
  readonly bannedWords?: readonly string[];
  /** The text of the `todolist.md` beside a bridge file. */
  readonly todolist?: string;
  /** A bridge file as it was last committed. */
  readonly previousText?: string;
}
