/**
 * What a session did, as the manifest stores it and as `extract` and `save` report it under `work`. Times are ISO, and
 * `item` is the LOG id of the evidence, where the LOG has it. Paths inside the project are from its root, with `/`.
 */
export interface SessionWork {
  /** The last run of each test, build or lint command, most recent first. */
  readonly checks: readonly Check[];
  /** Oldest first. */
  readonly commits: readonly SessionCommit[];
  /** Edited or read, most recent first. */
  readonly files: readonly UsedFile[];
  /** Pull requests, issues and the like that the session created, oldest first. */
  readonly made: readonly MadeThing[];
  /** Uncommitted edits that the session threw away, oldest first. */
  readonly reverted: readonly RevertedEdit[];
  /** For the LOG id of a statement of the user, the files that were edited between it and the next statement. */
  readonly edits_by_turn: Readonly<Record<string, readonly string[]>>;
  /** The call that the transcript ends on, with no result. */
  readonly unfinished_call: UnfinishedCall | null;
  /** The question of the agent's that the transcript ends on, with no reply. */
  readonly waiting: WaitingQuestion | null;
}

export interface Check {
  readonly command: string;
  /** `superseded` is a run that failed, after which a run that covers it passed. */
  readonly outcome: "passed" | "failed" | "superseded" | "unknown";
  readonly at: string;
  readonly edits_since: number;
  /** The few lines that say why it failed. */
  readonly error: string | null;
  readonly item?: string;
}

export interface SessionCommit {
  /** Null when git did not print it. */
  readonly id: string | null;
  readonly subject: string;
  /** An `amended` commit was replaced by a later one, which is listed too. */
  readonly state: "made" | "amended" | "undone";
  readonly at: string;
  readonly item?: string;
  /** The command that undid it. Absent when only the repository shows that it is gone. */
  readonly undone_by?: { readonly command: string; readonly at: string; readonly item?: string };
}

export interface UsedFile {
  readonly path: string;
  /** False for a file that was only read. */
  readonly edited: boolean;
}

export interface MadeThing {
  /** Its address, or else its number. */
  readonly ref: string;
  readonly title: string;
  readonly item?: string;
}

export interface RevertedEdit {
  readonly paths: readonly string[];
  readonly command: string;
  readonly at: string;
  readonly item?: string;
}

export interface UnfinishedCall {
  readonly tool: string;
  /** The command, or the path or subject of another tool. */
  readonly target: string;
  readonly at: string;
}

export interface WaitingQuestion {
  readonly question: string;
  readonly item?: string;
}

export const NO_WORK: SessionWork = {
  checks: [],
  commits: [],
  files: [],
  made: [],
  reverted: [],
  edits_by_turn: {},
  unfinished_call: null,
  waiting: null,
};
