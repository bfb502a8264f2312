import type { Basis, Caveat } from "../../handoff/handoff";

/** What became of a file since the save. */
export interface FileDrift {
  /** From the project root, as it was at the save. */
  readonly path: string;
  readonly change: "added" | "modified" | "deleted" | "renamed";
  /** Where a renamed file is now. */
  readonly to?: string;
}

/** How the project differs from what it was when the handoff was saved. */
export interface Drift {
  readonly basis: Basis;
  /** ISO time of the save. */
  readonly since: string;
  /** `saved` is absent when unknown, and `current` is null on a detached HEAD and without git. */
  readonly branch: { readonly saved?: string; readonly current: string | null; readonly changed: boolean };
  /** The commit that files are compared with. */
  readonly base?: string;
  readonly head?: string;
  /** The newest of `commitCount` commits since the save. */
  readonly commits: readonly { readonly id: string; readonly date: string; readonly subject: string }[];
  readonly commitCount: number;
  /** The first of `fileCount` files. */
  readonly files: readonly FileDrift[];
  readonly fileCount: number;
  readonly caveats: readonly Caveat[];
  /** Where the project was at the save, if that is not where it is now. */
  readonly movedFrom?: string;
}

export function isGone({ change }: FileDrift): boolean {
  return change === "deleted" || change === "renamed";
}

export function shortCommit(id: string): string {
  return id.slice(0, 7);
}

/** The net effect of two rounds of changes, by the paths that the files had before the first. */
export function combineChanges(first: readonly FileDrift[], second: readonly FileDrift[]): FileDrift[] {
  const byCurrentPath = new Map(first.map((file) => [file.to ?? file.path, file]));
  for (const later of second) {
    const earlier = byCurrentPath.get(later.path);
    const net = earlier ? followedBy(earlier, later) : later;
    if (net) byCurrentPath.set(later.path, net);
    else byCurrentPath.delete(later.path);
  }
  return [...byCurrentPath.values()];
}

function followedBy(earlier: FileDrift, later: FileDrift): FileDrift | undefined {
  const { path } = earlier;
  if (earlier.change === "added")
    return later.change === "deleted" ? undefined : { path: later.to ?? path, change: "added" };
  if (isGone(later)) return later.to === path ? { path, change: "modified" } : { ...later, path };
  return earlier.change === "renamed" ? earlier : { path, change: "modified" };
}
