import type { Session, SessionSummary } from "../../core/session/session";
import type { Work } from "./work";

export interface QuickList {
  readonly sessions: SessionSummary[];
  /** False when older sessions may be missing. */
  readonly complete: boolean;
}

/** The transcripts of every agent on this machine. */
export interface Sessions {
  /** Sessions that worked in one of the folders or below, newest first. */
  list(folders: readonly string[], work?: Work): Promise<SessionSummary[]>;
  /** As `list`, but of many transcripts that were never listed it opens only the newest. */
  listQuickly(folders: readonly string[], work?: Work): Promise<QuickList>;
  /** Finds a session in any project by its id, or by a prefix that only one id has. */
  find(id: string): Promise<SessionSummary | undefined>;
  /** Reads a transcript and what it inherits, detecting the agent. A repeated read takes only the new bytes. */
  read(transcript: string, work?: Work): Promise<Session>;
  /** Where transcripts are kept, for watchers and `doctor`. A folder may not exist yet. */
  folders(): { readonly agent: Session["agent"]; readonly path: string }[];
}
