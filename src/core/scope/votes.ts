import { basename } from "node:path";
import { portableRelative } from "../paths";
import { isHandoffPath } from "../resume/names";

const AGENT_FOLDER = /(?:^|\/)\.(?:claude|codex|gemini|copilot|cursor|agents)\//;
const AGENT_FILE =
  /(?:^|\/)(?:(?:claude|claude\.local|agents|gemini|todolist|copilot-instructions)\.md|\.mcp\.json|\.cursorrules)$|\.plan\.json$/i;

/** Whether an edit says what a session worked on. Edits to handoffs, plans and agent settings do not. */
export function votes(root: string, path: string): boolean {
  // Judged from the root, because a worktree may itself lie under `.claude`.
  const relative = portableRelative(root, path);
  return !AGENT_FOLDER.test(`${basename(root)}/${relative}`) && !AGENT_FILE.test(relative) && !isHandoffPath(relative);
}

export function tally(names: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

export function total(counts: readonly (readonly [string, number])[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const [name, count] of counts) totals.set(name, (totals.get(name) ?? 0) + count);
  return totals;
}

/** The names that have the highest count: one, or several in a tie. */
export function leaders(counts: Iterable<readonly [string, number]>): string[] {
  const entries = [...counts];
  const highest = entries.reduce((most, [, count]) => Math.max(most, count), 0);
  return entries.filter(([, count]) => count === highest).map(([name]) => name);
}
