/** Why a handoff is where it is in the list. */
export type Reason =
  /** `files` are the first of `count` uncommitted files that it names, or that lie in its module. */
  | { readonly code: "changed-files"; readonly files: readonly string[]; readonly count: number }
  | { readonly code: "this-folder" }
  | { readonly code: "same-branch" | "other-branch"; readonly branch: string }
  /** It lies in another working tree of the repository that the caller is in. */
  | { readonly code: "other-worktree" }
  | { readonly code: "newest" }
  | { readonly code: "finished" }
  | { readonly code: "side-task" }
  | { readonly code: "archived" };
