import { realpath } from "node:fs/promises";
import { resolve } from "node:path";
import type { Environment } from "../platform/environment";
import { HandoffError, orNothing } from "../platform/errors";
import { portableRelative } from "../platform/paths";
import { createGitProcess, type GitProcess } from "./git-process";

export interface GitOptions {
  readonly environment: Environment;
  /** No git runs while this is false. A function is asked before each command, as trust can be granted later. */
  readonly trusted: boolean | (() => boolean);
}

/** A submodule has a config of its own, so git must not look inside it. */
const NO_PROGRAMS = ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];

export function createGit({ environment, trusted }: GitOptions): Git {
  const git = createGitProcess(environment, typeof trusted === "function" ? trusted : () => trusted);
  /** Commits are named by manifests, which a repository supplies: one must never be read as an option. */
  const readAt = async (root: string, commit: string, args: readonly string[]): Promise<string | undefined> =>
    isRevision(commit) ? git.read(root, args) : undefined;

  return {
    repository: (folder) => readRepository(git, folder),
    log: (root, query) => readLog(git, root, query),
    commit: (root, paths, message) => commitPaths(git, root, paths, message),
    show: (root, commit, path) => readAt(root, commit, ["cat-file", "blob", `${commit}:${path}`]),

    async uncommitted(root) {
      const format = ["--porcelain", "-z", "--branch", "--no-ahead-behind"];
      const scope = ["--untracked-files=all", "--ignore-submodules=dirty"];
      return parseStatus(await git.readWorkingTree(root, ["status", ...format, ...scope]));
    },

    async diffStat(root, commit) {
      if (!isRevision(commit)) return undefined;
      // Unlike `diff`, `diff-index` never rewrites the index.
      const stat = await git.readWorkingTree(root, ["diff-index", "--shortstat", "-M", ...NO_PROGRAMS, commit, "--"]);
      return stat?.trim() || undefined;
    },

    async worktrees(root) {
      const lines = (await git.read(root, ["worktree", "list", "--porcelain"]))?.split("\n") ?? [];
      return lines
        .filter((line, index) => line.startsWith("worktree ") && lines[index + 1] !== "bare")
        .map((line) => resolve(line.slice("worktree ".length)));
    },

    async isIgnored(root, path) {
      const args = ["check-ignore", "--verbose", "--non-matching", "-z", "--stdin"];
      // `./` keeps a name that starts with a colon from being read as pathspec magic.
      const answer = await git.read(root, args, `./${portableRelative(root, resolve(root, path))}\0`);
      const pattern = answer?.split("\0")[2];
      return Boolean(pattern) && !pattern?.startsWith("!");
    },

    async distance(root, commit) {
      const counts = await readAt(root, commit, ["rev-list", "--left-right", "--count", `${commit}...HEAD`, "--"]);
      const [behind, ahead] = counts?.trim().split("\t").map(Number) ?? [];
      return behind === undefined || ahead === undefined ? undefined : { ahead, behind };
    },

    async changedSince(root, commit) {
      const args = ["diff-tree", "-r", "-z", "-M", "--name-status", ...NO_PROGRAMS, commit, "HEAD", "--"];
      return parseNameStatus(await readAt(root, commit, args));
    },

    filesAt: async (root, commit) =>
      fieldsOf(await readAt(root, commit, ["ls-tree", "-r", "-z", "--full-tree", "--name-only", commit])),

    userName: async (root) =>
      (await git.read(root, ["config", "--default", "", "--get", "user.name"]))?.trim() || undefined,
  };
}

function isRevision(name: string): boolean {
  return /^\w[\w./~^-]*$/.test(name);
}

function fieldsOf(output: string | undefined): string[] {
  return output?.split("\0").slice(0, -1) ?? [];
}

async function readRepository(git: GitProcess, folder: string): Promise<Repository | undefined> {
  // With `--revs-only`, a HEAD that has no commit yet prints nothing and is no failure.
  const args = ["--show-toplevel", "--git-common-dir", "--revs-only", "HEAD", "--symbolic-full-name", "HEAD"];
  const [root, common, commit, ref] = (await git.read(folder, ["rev-parse", ...args]))?.split("\n") ?? [];
  if (!root || !common) return undefined;
  const head = commit ? ref : (await git.read(folder, ["symbolic-ref", "HEAD"]))?.trim();
  // The extension loads this file as it activates, and the rules of secrets are slow to load.
  const { redact } = await import("../secrets/redact");
  return {
    root: resolve(root),
    commonFolder: resolve((await orNothing(realpath(folder))) ?? folder, common),
    branch: head?.startsWith("refs/heads/") ? redact(head.slice("refs/heads/".length)) : null,
    commit: commit || null,
  };
}

async function readLog(
  git: GitProcess,
  root: string,
  { after, since, until, path, branches, limit }: LogQuery,
): Promise<Commit[]> {
  if (after !== undefined && !isRevision(after)) return [];
  const output = await git.read(root, [
    "rev-list",
    "--format=%x00%H%x00%cI%x00%s",
    `--max-count=${limit}`,
    ...(until ? [`--until=${until}`] : []),
    ...(since ? [`--since=${since}`] : []),
    ...(branches ? ["--all"] : []),
    after ? `${after}..HEAD` : "HEAD",
    "--",
    ...(path ? [`:(literal)${path}`] : []),
  ]);
  return (output?.split("\n") ?? []).flatMap((line) => {
    const [, id, date, subject = ""] = line.split("\0");
    return id && date ? [{ id, date, subject }] : [];
  });
}

async function commitPaths(git: GitProcess, root: string, paths: readonly string[], message: string): Promise<string> {
  // With no path, git would take every change in the tree.
  if (paths.length === 0) throw new HandoffError({ code: "git-failed", reason: "nothing to commit" });
  const literal = paths.map((path) => `:(literal)${portableRelative(root, resolve(root, path))}`);
  await git.write(root, ["add", "--verbose", "--", ...literal]);
  await git.write(root, ["commit", "--only", "--file=-", "--", ...literal], message);
  return (await git.write(root, ["rev-parse", "HEAD"])).trim();
}

function changeOf(letters: string): ChangedFile["change"] {
  if (letters.includes("?")) return "untracked";
  if (letters.includes("U")) return "modified";
  if (letters.includes("D")) return "deleted";
  if (letters.includes("R")) return "renamed";
  return /[AC]/.test(letters) ? "added" : "modified";
}

/** Entries are `XY path`, and a rename or copy is followed by its source. The first entry is the branch. */
function parseStatus(output: string | undefined): ChangedFile[] {
  const fields = fieldsOf(output).slice(1).values();
  return Array.from(fields, (entry) => {
    const letters = entry.slice(0, 2);
    const from = /[RC]/.test(letters) ? fields.next().value : undefined;
    return { path: entry.slice(3), change: changeOf(letters), ...(letters.includes("R") && { from }) };
  });
}

/** Each entry is a letter, the source if it is a rename, and a path. */
function parseNameStatus(output: string | undefined): ChangedFile[] {
  const fields = fieldsOf(output).values();
  return Array.from(fields, (letters) => {
    const from = letters.startsWith("R") ? fields.next().value : undefined;
    return { path: fields.next().value ?? "", change: changeOf(letters), ...(from && { from }) };
  });
}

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
  /** ISO time. Leaves out earlier commits. */
  readonly since?: string;
  /** Includes the commits of every branch and tag. */
  readonly branches?: "all";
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
