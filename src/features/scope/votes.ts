import { basename } from "node:path";
import { isHandoffPath } from "../../handoff/names";
import { portableRelative } from "../../platform/paths";

const AGENT_FOLDER = /(?:^|\/)\.(?:claude|codex|gemini|copilot|cursor|agents)\//;
const AGENT_FILE =
  /(?:^|\/)(?:(?:claude|claude\.local|agents|gemini|todolist|copilot-instructions)\.md|\.mcp\.json|\.cursorrules)$|\.plan\.json$/i;

/** Whether an edit says what a session worked on. Edits to handoffs, plans and agent settings do not. */
export function votes(root: string, path: string): boolean {
  // Judged from the root, because a worktree may itself lie under `.claude`.
  const relative = portableRelative(root, path);
  return !AGENT_FOLDER.test(`${basename(root)}/${relative}`) && !AGENT_FILE.test(relative) && !isHandoffPath(relative);
}
