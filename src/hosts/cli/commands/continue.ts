import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { t } from "@vscode/l10n";
import { Argument } from "commander";
import { agentName, agentsWith, findAgent } from "../../../agents";
import { describeBridgeSave } from "../../../features/bridge/wording";
import { type Continuation, prepareContinuation } from "../../../features/continue-session";
import { takeUpHandoff } from "../../../features/resume/take-up";
import type { SaveRequest } from "../../../features/save-session";
import { describeNotice, describeSessionChoice } from "../../../features/save/wording";
import { HandoffError } from "../../../platform/errors";
import { portableRelative } from "../../../platform/paths";
import { findProgram, type Program, START_MS } from "../../../platform/programs";
import { describeFailure } from "../../../platform/wording";
import { openingLine } from "../../../sessions/words/typed-text";
import { type DefineCommand, EXIT, type ExitCode, type Invocation, narrate } from "../command";
import { withSessionOptions } from "../session-options";
import { answerOf } from "./save";

type Ready = Extract<Continuation, { kind: "ready" }>;

export const continueCommand: DefineCommand = (program, run) => {
  withSessionOptions(program.command("continue"))
    .description(t("save the session, and open another agent on it"))
    .addArgument(new Argument("<agent>").choices(agentsWith("terminal")))
    .option("--goal <text>", t("what the next session is for"))
    .option("--module <name>", t("the module of a monorepo, or . for all of it"))
    .option("--project <dir>", t("the project, where the session leaves that open"))
    .option("--convert", t("turn a free-form handoff at the target into Handoff's own format, keeping its text"))
    .option("--force", t("archive and replace whatever is at the target"))
    .action((agent: string, options: Partial<SaveRequest>) =>
      run((invocation) => continueIn(invocation, agent, options)),
    );
};

async function continueIn(invocation: Invocation, agent: string, options: Partial<SaveRequest>): Promise<ExitCode> {
  const { ports, terminal, cwd, json } = invocation;
  const { program: command = "", flags = [] } = findAgent(agent)?.terminal ?? {};
  const program = await findProgram(command, ports.environment);
  if (!program) throw new HandoffError({ code: "not-installed", agent: agentName(agent), program: command });

  const prepared = await prepareContinuation(ports, { mayAsk: terminal.interactive, ...options, cwd });
  if (prepared.kind === "question") {
    const answer = await answerOf(invocation, prepared.question);
    return answer ? continueIn(invocation, agent, { ...options, ...answer }) : EXIT.needsAnswer;
  }
  const { path, projectRoot, briefingPath } = prepared;
  narrate(invocation, ...describeChoices(prepared), t("Opening {0} in {1}.", agentName(agent), projectRoot));
  if (json) terminal.json({ agent, handoff_path: path, briefing_path: briefingPath, project_root: projectRoot });
  const args = [...program.args, ...flags, openingLine(portableRelative(projectRoot, briefingPath))];
  if (await runInTerminal(invocation, { ...program, args }, prepared)) return EXIT.fine;
  terminal.remark(
    t("{0} did not start. The handoff is saved, and its briefing is in {1}.", agentName(agent), briefingPath),
  );
  return EXIT.badInput;
}

function describeChoices({ saved: { result }, path }: Ready): string[] {
  if (result.kind !== "saved") return [];
  if ("handoffPath" in result) return describeBridgeSave(result);
  return [describeSessionChoice(result), t("Saved {0}.", path), ...result.notices.map(describeNotice)];
}

/** Gives the agent this terminal until it ends. False when it fails at once, which leaves the baton for another try. */
async function runInTerminal(
  { ports, terminal, json }: Invocation,
  { path, args }: Program,
  ready: Ready,
): Promise<boolean> {
  const env = { ...ports.environment.variables, PWD: ready.projectRoot, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(path, args, {
    cwd: ready.projectRoot,
    env,
    stdio: ["inherit", json ? process.stderr : "inherit", "inherit"],
  });
  const ended = new Promise<boolean>((resolve) =>
    child.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0)),
  );
  // Ctrl+C is the agent's to handle.
  process.on("SIGINT", () => undefined).on("SIGTERM", () => child.kill());
  if (!(await Promise.race([ended, sleep(START_MS, true, { ref: false })]))) return false;
  const failure = await takeUpHandoff(ports, { handoffPath: ready.path });
  await ended;
  if (failure) terminal.remark(describeFailure(failure));
  return true;
}
