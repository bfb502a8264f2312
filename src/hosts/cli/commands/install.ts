import { t } from "@vscode/l10n";
import { type Command, InvalidArgumentError } from "commander";
import { agentsWith } from "../../../agents";
import { applySetup, type SetupResult } from "../../../features/setup/apply";
import { changesNothing, planSetup, type SetupInput } from "../../../features/setup/plan";
import { currentRuntime } from "../../../features/setup/runtime";
import {
  describeOutcome,
  describePlan,
  describeQuestion,
  describeSkillQuestion,
} from "../../../features/setup/wording";
import { describePatch } from "../../../secrets/patch";
import type { AgentId } from "../../../sessions/session";
import { type DefineCommand, EXIT, type ExitCode, type Invocation, leaveUnanswered } from "../command";

interface SetupOptions {
  readonly yes?: boolean;
  readonly force?: boolean;
  readonly dryRun?: boolean;
}

export const installCommands: DefineCommand = (program, run) => {
  setupCommand(program, "install")
    .description(t("add the skill, the hooks and the MCP server to an agent"))
    .option("--force", t("also replace a /handoff skill of your own"))
    .action((agents: AgentId[], options: SetupOptions) =>
      run((invocation) => change(invocation, "install", agents, options)),
    );

  setupCommand(program, "uninstall")
    .description(t("remove what install added"))
    .action((agents: AgentId[], options: SetupOptions) =>
      run((invocation) => change(invocation, "uninstall", agents, options)),
    );
};

function setupCommand(program: Command, name: SetupInput["action"]): Command {
  return program
    .command(name)
    .argument("<agents...>", agentsWith("setup").join(", "), collectAgent)
    .option("-y, --yes", t("make the changes without asking"))
    .option("--dry-run", t("show the changes and make none"));
}

function collectAgent(name: string, earlier: AgentId[] = []): AgentId[] {
  const agent = agentsWith("setup").find((id) => id === name || id === `${name}-code` || `${id}-cli` === name);
  if (!agent) throw new InvalidArgumentError(t("Choose one of: {0}.", agentsWith("setup").join(", ")));
  return [...new Set([...earlier, agent])];
}

async function change(
  invocation: Invocation,
  action: SetupInput["action"],
  agents: readonly AgentId[],
  options: SetupOptions,
): Promise<ExitCode> {
  const { ports, terminal, json } = invocation;
  const asked = { action, agents, runtime: currentRuntime() };
  const input = { ...asked, replaceSkills: options.force ? agents : await askAboutSkills(invocation, asked, options) };
  const plan = await planSetup(ports, input);
  const mustAsk = !options.yes && !options.dryRun && !changesNothing(plan);
  if (json && mustAsk) terminal.remark(describePlan(plan));
  if (!json && !changesNothing(plan)) terminal.print(describePlan(plan));

  if (options.dryRun) {
    if (json) terminal.json(jsonOf(plan, false));
    else if (changesNothing(plan)) terminal.print(...describeOutcome(input, plan));
    return EXIT.fine;
  }
  if (mustAsk && !terminal.interactive) {
    const answers = [{ flag: "--yes", label: t("Make the changes") }];
    return leaveUnanswered(invocation, { code: "confirm-setup", message: describeQuestion(input), answers });
  }
  if (mustAsk && !(await terminal.confirm(describeQuestion(input)))) {
    terminal.remark(t("Nothing was changed."));
    return EXIT.needsAnswer;
  }

  const result = await applySetup(ports, input);
  if (json) terminal.json(jsonOf(result, true));
  else terminal.print(...describeOutcome(input, result));
  if (action === "install" && result.kept.some(({ kind }) => kind === "skill")) {
    terminal.remark(t("To replace your skill with Handoff's, run the command again with --force."));
  }
  return EXIT.fine;
}

/** `--yes` agrees to what was planned, and is never taken as leave to replace a skill. */
async function askAboutSkills(
  { ports, terminal }: Invocation,
  input: SetupInput,
  { yes, dryRun }: SetupOptions,
): Promise<AgentId[]> {
  if (input.action !== "install" || yes || dryRun || !terminal.interactive) return [];
  const replace: AgentId[] = [];
  for (const { agent, kind, path } of (await planSetup(ports, input)).kept) {
    if (kind === "skill" && (await terminal.confirm(describeSkillQuestion(path)))) replace.push(agent);
  }
  return replace;
}

function jsonOf({ changes, kept, backupFolder }: SetupResult, applied: boolean): object {
  return {
    applied,
    changes: changes.map((file) => ({ agent: file.agent, path: file.path, diff: describePatch(file) })),
    kept,
    backup_folder: backupFolder ?? null,
  };
}
