import type { MadeCommit, DiscardedEdits, MadeRef } from "../session";
import type { GitStep } from "./git-steps";

/** A step with the key of its entry, and its time. */
export type TimedStep = GitStep & { readonly key: string; readonly ts: string };

export interface History {
  readonly commits: readonly MadeCommit[];
  readonly discarded: readonly DiscardedEdits[];
  readonly made: readonly MadeRef[];
}

type Draft = { -readonly [Key in keyof MadeCommit]: MadeCommit[Key] };

/** Plays a session's steps in order, to tell which of its commits still stand. */
export function replayHistory(steps: readonly TimedStep[]): History {
  const commits: Draft[] = [];
  const discarded: DiscardedEdits[] = [];
  const made: MadeRef[] = [];
  /** The standing commits at the tip of the current branch, oldest first. */
  let tip: Draft[] = [];
  for (const step of steps) {
    const { key, ts, command } = step;
    const undo = (commit: Draft | undefined): unknown =>
      commit && Object.assign(commit, { state: "undone", undoneBy: { key, ts, command } });
    switch (step.kind) {
      case "commit": {
        const amended = step.amends ? tip.pop() : undefined;
        if (amended) amended.state = "amended";
        const commit: Draft = {
          key,
          ts,
          sha: step.sha,
          subject: step.subject || (amended?.subject ?? ""),
          state: "made",
        };
        commits.push(commit);
        tip.push(commit);
        break;
      }
      case "reset":
        tip.splice(keptAfterReset(tip, step)).forEach(undo);
        break;
      case "revert":
        undo(step.target === "HEAD" ? tip.at(-1) : commits.findLast((commit) => isNamed(commit, step.target)));
        tip = [];
        break;
      case "switch":
        tip = [];
        break;
      case "push":
        for (const commit of tip) commit.pushed = true;
        break;
      case "discard":
        discarded.push({ key, ts, command, paths: step.paths });
        break;
      case "made":
        made.push({ key, ref: step.ref, title: step.title });
    }
  }
  return { commits, discarded, made };
}

function isNamed({ sha }: MadeCommit, name: string | undefined): boolean {
  return sha !== undefined && name !== undefined && name.length >= 4 && (sha.startsWith(name) || name.startsWith(sha));
}

function keptAfterReset(tip: readonly MadeCommit[], { target, landedOn }: Extract<GitStep, { kind: "reset" }>): number {
  const [base = "", ...moves] = target.split(/(?=[~^])/);
  const back = moves.reduce((sum, move) => sum + (move.startsWith("~") ? Number(move.slice(1) || 1) : 1), 0);
  const landed = tip.findIndex((commit) => isNamed(commit, landedOn));
  const from = base === "HEAD" || base === "@" ? tip.length - 1 : tip.findIndex((commit) => isNamed(commit, base));
  if (landed >= 0) return landed + 1;
  if (from >= 0) return Math.max(0, from + 1 - back);
  // Another branch may hold what was pushed, as after a merge, and the reflog may lead anywhere.
  return /@\{\d|ORIG_HEAD/.test(target) ? tip.length : tip.findLastIndex(({ pushed }) => pushed) + 1;
}
