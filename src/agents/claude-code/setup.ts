import { join } from "node:path";
import { type Client, folderOf } from "../../features/setup/client";
import { type HookEntry, jsonHooksPart, jsonServerPart } from "../setup/json-parts";
import { posixCall, serverCommand } from "../setup/launcher";
import { skillPart } from "../setup/skill";
import { claudeCodeReader } from "./reader";

/** Without a timeout of its own, SessionEnd is killed after a second and a half. */
export const CLAUDE_HOOKS: readonly HookEntry[] = [
  { event: "SessionStart", timeout: 30 },
  { event: "PreCompact", timeout: 30 },
  { event: "SessionEnd", timeout: 10 },
  { event: "Stop", timeout: 30 },
];

/** Handoff's own steps, and not `install`: the skill must not be a way round the user's other permissions. */
export function claudeSkillTools(server: string, call: string): string[] {
  const commands = ["save", "check", "resume"].map((command) => `Bash(${call} ${command}:*)`);
  return [`mcp__${server}`, `Bash(${call})`, ...commands];
}

const folder = folderOf(claudeCodeReader);

export const claudeCode: Client = {
  id: "claude-code",
  folder,
  rivalCommand: "commands/handoff.md",
  parts(machine, launcher) {
    const call = posixCall(launcher);
    const skill = { call, allowedTools: claudeSkillTools("handoff", call) };
    const userState = join(machine.variables.CLAUDE_CONFIG_DIR ? folder(machine) : machine.home, ".claude.json");
    return [
      skillPart(join(folder(machine), "skills", "handoff", "SKILL.md"), skill),
      jsonHooksPart(join(folder(machine), "settings.json"), `${call} hook --agent claude-code`, CLAUDE_HOOKS),
      jsonServerPart(userState, serverCommand(launcher), { type: "stdio" }),
    ];
  },
};
