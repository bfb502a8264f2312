import { samePath } from "../../platform/paths";
import type { Reason } from "./reason";

export interface Candidate {
  readonly path: string;
  readonly projectRoot: string;
  /** ISO time. */
  readonly savedAt: string;
  readonly reasons: readonly Reason[];
  /** A brief's main handoff. */
  readonly parent?: string;
}

/** The most that age can take away: less than being on another branch does, and far less than changed files add. */
const AGE_WEIGHT = 15;
const AGE_HALF_LIFE_MS = 7 * 86_400_000;

function weightOf(reason: Reason): number {
  switch (reason.code) {
    case "changed-files":
      return 50 + Math.min(reason.count, 5) * 4;
    case "this-folder":
      return 80;
    case "same-branch":
      return 16;
    case "other-branch":
      return -20;
    case "other-worktree":
      return -200;
    case "newest":
      return 0;
    case "finished":
      return -20;
    case "side-task":
      return -100;
    case "archived":
      return -1000;
  }
}

/** Best guess first, with each brief right after its parent. The order does not depend on the time of asking. */
export function rank<T extends Candidate>(candidates: readonly T[]): T[] {
  const has = (candidate: T, code: Reason["code"]): boolean => candidate.reasons.some((reason) => reason.code === code);
  const timeOf = ({ savedAt }: T): number => Date.parse(savedAt);
  const live = candidates.filter((candidate) => !has(candidate, "archived") && !has(candidate, "side-task"));
  const newest = live.reduce((latest, candidate) => Math.max(latest, timeOf(candidate)), 0);
  const scoreOf = (candidate: T): number =>
    candidate.reasons.reduce((sum, reason) => sum + weightOf(reason), 0) +
    AGE_WEIGHT * 0.5 ** (Math.max(0, newest - timeOf(candidate)) / AGE_HALF_LIFE_MS);

  const ranked = candidates
    .toSorted((a, b) => scoreOf(b) - scoreOf(a) || timeOf(b) - timeOf(a) || a.path.length - b.path.length)
    .map((candidate) =>
      live.length > 1 && timeOf(candidate) === newest && live.includes(candidate)
        ? { ...candidate, reasons: [...candidate.reasons, { code: "newest" } as const] }
        : candidate,
    );
  return withBriefsUnderParents(ranked, (candidate) => has(candidate, "archived"));
}

function withBriefsUnderParents<T extends Candidate>(ranked: readonly T[], isArchived: (candidate: T) => boolean): T[] {
  const mains = ranked.filter(({ parent }) => parent === undefined);
  const parentOf = (brief: T): T | undefined => {
    const { parent } = brief;
    return parent === undefined || isArchived(brief) ? undefined : mains.find(({ path }) => samePath(path, parent));
  };
  const children = new Map<T | undefined, T[]>();
  for (const candidate of ranked) {
    const parent = parentOf(candidate);
    const siblings = children.get(parent) ?? [];
    siblings.push(candidate);
    children.set(parent, siblings);
  }
  return (children.get(undefined) ?? []).flatMap((candidate) => [candidate, ...(children.get(candidate) ?? [])]);
}
