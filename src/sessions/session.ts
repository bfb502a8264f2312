/** The id of an agent in `src/agents`. A stored file may name one that only a later release knows. */
export type AgentId = string;

/** What a list shows of a session, known without reading its whole transcript. */
export interface SessionSummary {
  readonly id: string;
  readonly agent: AgentId;
  /** The folder that the agent was started in, as its records spell it. */
  readonly cwd: string;
  readonly title: string;
  /** ISO time of the last activity. */
  readonly updated: string;
  readonly tokens: number | null;
  /** The reference that `Sessions.read` takes. It need not name a file: see `StoredSession.reference`. */
  readonly path: string;
  readonly bytes: number;
}

export type TaskStatus = "pending" | "in_progress" | "completed" | "deleted";

export interface Task {
  /** The agent's own id, or the position in the list where the agent has none. */
  readonly id: string;
  readonly subject: string;
  readonly status: TaskStatus;
  readonly description?: string;
}

export type Outcome = "passed" | "failed" | "unknown";

/** What a command was for: a test, build or lint, a commit, the undoing of work, or a new pull request or issue. */
export interface Run {
  readonly kind: "check" | "commit" | "undo" | "made";
  readonly outcome: Outcome;
}

/** Something that was said or decided. Each becomes one LOG item. */
export type EntryContent =
  | {
      readonly kind: "direction";
      readonly text: string;
      readonly via: "prompt" | "mid-turn" | "approval-note" | "command";
    }
  | { readonly kind: "answer"; readonly question: string; readonly answers: readonly string[]; readonly notes?: string }
  | { readonly kind: "unanswered"; readonly question: string }
  /** `target` is the path, command or plan that was rejected. With no `instruction` the rejection was wordless. */
  | { readonly kind: "rejection"; readonly tool: string; readonly target: string; readonly instruction?: string }
  | {
      readonly kind: "plan";
      readonly text: string;
      readonly verdict: "approved" | "rejected" | "undecided";
      readonly editedByUser?: boolean;
      /** It was approved in an earlier session, which started this one with it. */
      readonly handedOver?: boolean;
    }
  /** The tasks that one call changed, in their new state. A description is given only when it is new. */
  | { readonly kind: "tasks"; readonly tasks: readonly Task[] }
  | { readonly kind: "message"; readonly text: string }
  /** A built-in or `/handoff` command, with its arguments. */
  | { readonly kind: "command"; readonly text: string }
  /** The text that a custom command or a skill expanded to. The user did not write it in this session. */
  | { readonly kind: "template"; readonly text: string }
  | { readonly kind: "shell"; readonly text: string }
  | { readonly kind: "interruption" }
  /** `output` is the few lines that matter. `repeated` is the last time that a check gave the same again in one turn. */
  | {
      readonly kind: "run";
      readonly run: Run;
      readonly command: string;
      readonly output: string;
      readonly repeated?: string;
    }
  /** What the agent wrote of the conversation when its client compacted it. */
  | { readonly kind: "summary"; readonly text: string }
  | { readonly kind: "compaction"; readonly trigger?: string };

export type SessionEntry = EntryContent & {
  /** Unique in the session and the same on every read, however the transcript has grown. */
  readonly key: string;
  /** ISO time. */
  readonly ts: string;
  /** `main`, or the subagent or teammate in whose transcript it stands. */
  readonly source: string;
  /** The user rewound past it. */
  readonly retracted?: boolean;
};

export type PlanEntry = Extract<SessionEntry, { kind: "plan" }>;

/** The last plan that was neither rejected nor rewound, with the work that followed it. */
export interface StandingPlan {
  readonly plan: PlanEntry;
  /** The path of each edit call, as the agent spelt it. */
  readonly editedAfter: readonly string[];
  readonly commitsAfter: number;
}

/** One successful edit of a file, or the last read of one. */
export interface FileUse {
  readonly path: string;
  readonly ts: string;
}

export interface MadeCommit {
  /** That of its entry. */
  readonly key: string;
  readonly sha?: string;
  readonly subject: string;
  readonly ts: string;
  /** An `amended` commit was replaced by a later one. */
  readonly state: "made" | "amended" | "undone";
  readonly undoneBy?: { readonly key: string; readonly ts: string; readonly command: string };
  readonly pushed?: boolean;
}

/** Uncommitted changes that a command threw away. */
export interface DiscardedEdits {
  readonly key: string;
  readonly ts: string;
  readonly command: string;
  readonly paths: readonly string[];
}

/** A pull request, an issue or the like that the session created. */
export interface MadeRef {
  readonly key: string;
  readonly ref: string;
  readonly title: string;
}

/** A tool call that has no result. */
export interface OpenCall {
  readonly tool: string;
  readonly target: string;
  readonly ts: string;
}

export interface ContextUse {
  /** Tokens in the context at the last reply; null before the first, or where the agent records none. */
  readonly tokens: number | null;
  /** The size of the context window, where the transcript states it. */
  readonly window: number | null;
  /** A few hundred points at most, oldest first. */
  readonly samples: readonly { readonly ts: string; readonly tokens: number }[];
  /** ISO time of each compaction. */
  readonly compactions: readonly string[];
}

export interface UnreadRecords {
  readonly kinds: readonly string[];
  /** The version of the client that wrote them, where the transcript states it. */
  readonly version?: string;
}

/** A whole session, subagents and inherited history merged in time order. Its text is redacted and well formed. */
export interface Session {
  readonly id: string;
  readonly agent: AgentId;
  readonly cwd: string;
  readonly title: string;
  readonly branch?: string;
  /** The session's reference, then every other file that was read. */
  readonly transcripts: readonly string[];
  readonly entries: readonly SessionEntry[];
  /** With absolute paths. The agent's own plan and memory files are left out. */
  readonly edits: readonly FileUse[];
  /** The few hundred files that were read last, likewise. */
  readonly reads: readonly FileUse[];
  readonly commits: readonly MadeCommit[];
  readonly discarded: readonly DiscardedEdits[];
  readonly made: readonly MadeRef[];
  /** The call that the transcript ends on. */
  readonly unfinished?: OpenCall;
  /** Set when the transcript has records that may hold words of the user, of kinds that its reader does not know. */
  readonly unread?: UnreadRecords;
  /** The final state of every task. */
  readonly tasks: readonly Task[];
  readonly standingPlan?: StandingPlan;
  readonly context: ContextUse;
  readonly damagedLines: number;
}
