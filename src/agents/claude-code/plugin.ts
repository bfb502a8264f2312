import { skillText } from "../setup/skill";
import { CLAUDE_HOOKS, claudeSkillTools } from "./index";

export { commandFiles } from "../setup/launcher";

/** Claude Code fills in the variable. */
const ENTRY = "${CLAUDE_PLUGIN_ROOT}/dist/cli.js";

const README = `# Handoff

Saves a session as a handoff that is checked against your own words, and resumes from one. Type \`/handoff:handoff\`.

Hooks give the next session a note of where the work stands, and put your directions back after a compaction. Set
\`HANDOFF_HOOKS=off\` to turn them off. The plugin needs Node 20 on \`PATH\`, and uses no network.
`;

interface PackageFacts {
  readonly version: string;
  readonly description: string;
  readonly license: string;
}

/** The text files of the Claude Code plugin, by their path in it. A plugin runs with the Node on `PATH`. */
export function pluginFiles({ version, description, license }: PackageFacts): Record<string, string> {
  const json = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;
  const call = `node "${ENTRY}"`;
  const hooks = CLAUDE_HOOKS.map(({ event, timeout }) => {
    const handler = { type: "command", command: `${call} hook --agent claude-code`, timeout };
    return [event, [{ hooks: [handler] }]] as const;
  });
  const author = { name: "Handoff contributors" };
  return {
    ".claude-plugin/plugin.json": json({ name: "handoff", version, description, author, license }),
    ".claude-plugin/marketplace.json": json({
      name: "handoff",
      description,
      owner: author,
      plugins: [{ name: "handoff", source: "./", description }],
    }),
    ".mcp.json": json({ mcpServers: { handoff: { command: "node", args: [ENTRY, "mcp"] } } }),
    "hooks/hooks.json": json({ hooks: Object.fromEntries(hooks) }),
    "skills/handoff/SKILL.md": skillText({ call, allowedTools: claudeSkillTools("plugin_handoff_handoff", call) }),
    "README.md": README,
    "package.json": json({ type: "commonjs" }),
  };
}
