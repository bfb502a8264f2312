import { join } from "node:path";
import { savePrd as save } from "../../src/features/save/save-prd";
import { createPorts } from "../../src/hosts/machine/ports";
import { CLAUDE_SESSIONS } from "./scratch";

/** A complete step about one file. */
export function step(number, title, file, { action = `Change \`${file}\` as agreed.`, decision = "none" } = {}) {
  return [
    `### ${number}. ${title}`,
    `- **Action:** ${action}`,
    "- **Done when:** the tests pass.",
    "- **Problem:** customers ask for it.",
    `- **Likely files:** \`${file}\``,
    `- **Open decision:** ${decision}`,
    "",
  ].join("\n");
}

/** Saves a captured session for its LOG and snapshot, then puts `body` under the PRD's header, as an agent would. */
export async function saveWithBody(scratch, body) {
  const transcript = scratch
    .addSessions("claude-code")
    .find((path) => path.endsWith(`${CLAUDE_SESSIONS.decisions}.jsonl`));
  const result = await save(createPorts({ variables: scratch.variables }), {
    cwd: scratch.project,
    transcript,
    yes: true,
  });
  if (result.kind !== "saved") throw new Error(`Save asked ${result.question.code}`);
  const [header] = scratch.read(".claude/HANDOFF.md").split("\n## ");
  if (body !== undefined) scratch.write({ ".claude/HANDOFF.md": `${header}\n${body}` });
  return join(scratch.project, ".claude", "HANDOFF.md");
}
