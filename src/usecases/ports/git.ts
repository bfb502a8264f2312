export interface Repository {
  /** The top of this working tree. */
  readonly root: string;
  /** The git folder that all worktrees of the repository share. */
  readonly commonFolder: string;
  /** Null on a detached HEAD. */
  readonly branch: string | null;
  /** Null before the first commit. */
  readonly commit: string | null;
}

export interface ChangedFile {
  /** From the repository's root, with forward slashes. */
  readonly path: string;
  readonly change: "added" | "modified" | "deleted" | "renamed" | "untracked";
  /** Where a renamed file was before. */
  readonly from?: string;
}

export interface Commit {
  readonly id: string;
  /** ISO time at which it was committed. */
  readonly date: string;
  readonly subject: string;
}

export interface LogQuery {
  /** Leaves out this commit and all that led to it. */
  readonly after?: string;
  /** ISO time. Leaves out later commits. */
  readonly until?: string;
  /** Keeps only commits that touched this path from the root. */
  readonly path?: string;
  readonly limit: number;
}

/** Questions to git. With no git, no repository or no trust, each answers undefined, false or empty. */
export interface Git {
  repository(folder: string): Promise<Repository | undefined>;
  uncommitted(root: string): Promise<ChangedFile[]>;
  /** Git's one-line count of changed files and lines, from `commit` to the working tree. */
  diffStat(root: string, commit: string): Promise<string | undefined>;
  /** The top of every working tree of the repository. */
  worktrees(root: string): Promise<string[]>;
  isIgnored(root: string, path: string): Promise<boolean>;
  /** A file's text in a commit. `path` is from the root. */
  show(root: string, commit: string, path: string): Promise<string | undefined>;
  /** Commits that led to HEAD, newest first. */
  log(root: string, query: LogQuery): Promise<Commit[]>;
  /** How many commits HEAD has that `commit` lacks, and the reverse. Undefined when this clone lacks the commit. */
  distance(root: string, commit: string): Promise<{ readonly ahead: number; readonly behind: number } | undefined>;
  /** What differs between a commit and HEAD. */
  changedSince(root: string, commit: string): Promise<ChangedFile[]>;
  /** Every file in a commit, from the root. */
  filesAt(root: string, commit: string): Promise<string[]>;
  userName(root: string): Promise<string | undefined>;
  /** Commits these paths and no others, and returns the new commit. Throws `git-failed` or `untrusted`. */
  commit(root: string, paths: readonly string[], message: string): Promise<string>;
}
