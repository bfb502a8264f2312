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
  userName(root: string): Promise<string | undefined>;
  /** Commits these paths and no others, and returns the new commit. Throws `git-failed` or `untrusted`. */
  commit(root: string, paths: readonly string[], message: string): Promise<string>;
}
