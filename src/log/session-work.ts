// What a session did, as the manifest stores it and as `extract` and `save` report it under `work`. Times are ISO, and
// `item` is the LOG id of the evidence. Paths inside the project are from its root, with `/`.
import * as z from "zod/mini";

const item = z.optional(z.string());

const checkSchema = z.object({
  command: z.string(),
  /** `superseded` is a run that failed, after which a run that covers it passed. */
  outcome: z.enum(["passed", "failed", "superseded", "unknown"]),
  at: z.string(),
  edits_since: z.number(),
  /** The few lines that say why it failed. */
  error: z.nullable(z.string()),
  item,
});

const commitSchema = z.object({
  /** Null when git did not print it. */
  id: z.nullable(z.string()),
  subject: z.string(),
  /** An `amended` commit was replaced by a later one, which is listed too. */
  state: z.enum(["made", "amended", "undone"]),
  at: z.string(),
  item,
  /** The command that undid it. Absent when only the repository shows that it is gone. */
  undone_by: z.optional(z.object({ command: z.string(), at: z.string(), item })),
});

export const workSchema = z.object({
  /** The last run of each test, build or lint command, most recent first. */
  checks: z.array(checkSchema),
  /** Oldest first. */
  commits: z.array(commitSchema),
  /** Most recent first. One that is not `edited` was only read. */
  files: z.array(z.object({ path: z.string(), edited: z.boolean() })),
  /** Pull requests, issues and the like that the session created, each by its address or key, oldest first. */
  made: z.array(z.object({ ref: z.string(), title: z.string(), item })),
  /** Uncommitted edits that the session threw away, oldest first. */
  reverted: z.array(z.object({ paths: z.array(z.string()), command: z.string(), at: z.string(), item })),
  /** For the LOG id of a statement of the user, the files that were edited between it and the next statement. */
  edits_by_turn: z.record(z.string(), z.array(z.string())),
  /** The call that the transcript ends on, with no result. `target` is its command, path or subject. */
  unfinished_call: z.nullable(z.object({ tool: z.string(), target: z.string(), at: z.string() })),
  /** The question of the agent's that the transcript ends on, with no reply. */
  waiting: z.nullable(z.object({ question: z.string(), item })),
});

export type SessionWork = Readonly<z.output<typeof workSchema>>;
export type Check = SessionWork["checks"][number];
export type SessionCommit = SessionWork["commits"][number];
export type UsedFile = SessionWork["files"][number];
export type MadeThing = SessionWork["made"][number];
export type RevertedEdit = SessionWork["reverted"][number];
export type UnfinishedCall = NonNullable<SessionWork["unfinished_call"]>;
export type WaitingQuestion = NonNullable<SessionWork["waiting"]>;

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
