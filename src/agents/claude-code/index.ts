import { join } from "node:path";
import { t } from "@vscode/l10n";
import { orNothing } from "../../platform/errors";
import { parseObject } from "../../platform/fields";
import { isRunning } from "../../platform/process-mark";
import { JsonlSource } from "../../sessions/jsonl/source";
import type { Agent, AgentProcess, ProcessPorts, Setup } from "../agent";
import { COMMON_DIALECT } from "../dialect";
import { type HookEntry, jsonHooksPart, jsonServerPart } from "../setup/json-parts";
import { eitherShellCall, posixCall, serverCommand } from "../setup/launcher";
import { folderOf } from "../setup/part";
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

const EXTENSION = "anthropic.claude-code";

const folder = folderOf(claudeCodeReader);

const setup: Setup = {
  folder,
  rivalCommand: "commands/handoff.md",
  parts(machine, launcher) {
    const call = posixCall(launcher);
    const skill = { call, allowedTools: claudeSkillTools("handoff", call) };
    const userState = join(machine.variables.CLAUDE_CONFIG_DIR ? folder(machine) : machine.home, ".claude.json");
    return [
      skillPart(join(folder(machine), "skills", "handoff", "SKILL.md"), skill),
      jsonHooksPart(
        join(folder(machine), "settings.json"),
        `${eitherShellCall(launcher)} hook --agent claude-code`,
        CLAUDE_HOOKS,
      ),
      jsonServerPart(userState, serverCommand(launcher), { type: "stdio" }),
    ];
  },
};

export const claudeCode: Agent = {
  id: "claude-code",
  name: "Claude Code",
  sources: [new JsonlSource(claudeCodeReader)],
  // Cursor runs these hooks too. They leave it to its own, so that nothing is done twice.
  hooks: {
    ...COMMON_DIALECT,
    kindOf: (input) => ("cursor_version" in input ? undefined : COMMON_DIALECT.kindOf(input)),
  },
  setup,
  terminal: { program: "claude", flags: [] },
  panel: {
    id: "claude-code-extension",
    label: () => t("{0} extension", claudeCode.name),
    isInstalled: (editor) => editor.hasExtension(EXTENSION),
    start: (editor, prompt) => editor.openLink(EXTENSION, "/open", "prompt", prompt),
  },
  headless: {
    program: "claude",
    // Not `--bare`, which ignores a subscription's login.
    args: ["-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--no-session-persistence"],
  },
  caller: {
    clientName: /^claude-code/,
    shellVariables: ["CLAUDE_CODE_SESSION_ID"],
    serverVariable: "CLAUDE_CODE_SESSION_ID",
    processes,
  },
  commands: { clear: "/clear", compact: "/compact", compactTakesIntent: true },
  contextReport: "claude-context-pct",
};

/** Each running Claude Code keeps a file `sessions/<pid>.json`. One that crashed leaves its file behind. */
async function processes({ files, environment }: ProcessPorts): Promise<AgentProcess[]> {
  const sessions = join(folder(environment), "sessions");
  const names = ((await orNothing(files.list(sessions))) ?? []).filter(({ name }) => /^\d+\.json$/.test(name));
  const texts = await Promise.all(names.map(({ name }) => orNothing(files.readUtf8(join(sessions, name)))));
  return texts.flatMap((text) => {
    const { pid, sessionId } = parseObject(text ?? "") ?? {};
    const isValid = typeof pid === "number" && Number.isInteger(pid) && pid > 0 && typeof sessionId === "string";
    return isValid && isRunning(pid) ? [{ pid, sessionId }] : [];
  });
}
