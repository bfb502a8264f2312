import { resolve } from "node:path";
import { t } from "@vscode/l10n";
import { Option } from "commander";
import { agentsWith } from "../../../agents";
import { agentModel, DEFAULT_TIMEOUT_SECONDS } from "../../../features/complete/agent-model";
import { completeHandoff, firstRequest } from "../../../features/complete/complete";
import { acceptCompletion, type CompletionJob, prepareCompletion } from "../../../features/complete/complete-file";
import { estimateTokens, type LanguageModel } from "../../../features/complete/language-model";
import { describeNoProposal, describeProposal, describeSending } from "../../../features/complete/wording";
import { describeFinding } from "../../../features/gate/wording";
import { describePatch } from "../../../secrets/patch";
import {
  type DefineCommand,
  EXIT,
  type ExitCode,
  type Invocation,
  leaveUnanswered,
  narrate,
  untilInterrupted,
  wholeNumber,
} from "../command";

interface CompleteOptions {
  readonly with?: string;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly timeout: number;
}

export const completeCommand: DefineCommand = (program, run) => {
  program
    .command("complete")
    .description(t("have your own agent complete a draft"))
    .argument("[file]", t("the best candidate by default"))
    .addOption(new Option("--with <agent>", t("the session's own agent by default")).choices(agentsWith("headless")))
    .option("--dry-run", t("print what would be sent, and send nothing"))
    .option("--timeout <seconds>", t("how long each answer may take"), wholeNumber, DEFAULT_TIMEOUT_SECONDS)
    .option("-y, --yes", t("send it and accept the result without asking"))
    .action((file: string | undefined, options: CompleteOptions) =>
      run(async (invocation) => {
        const { ports, terminal, cwd, json } = invocation;
        const job = await prepareCompletion(ports, { cwd, path: file && resolve(cwd, file), agent: options.with });
        const request = firstRequest(job);
        const tokens = estimateTokens(request);
        const message = describeSending(job.agent.name, tokens);
        if (!options.dryRun && !options.yes && !terminal.interactive)
          return leaveUnanswered(invocation, { code: "send", message, answers: [{ flag: "--yes", label: t("Send") }] });
        terminal.remark(job.path, message);
        if (!options.dryRun)
          return options.yes || (await terminal.confirm(t("Send it?")))
            ? complete(invocation, job, options)
            : EXIT.needsAnswer;
        if (json)
          terminal.json({ handoff_path: job.path, agent: job.agent.id, tokens, worksheet: request, completed: false });
        else terminal.print(request);
        return EXIT.fine;
      }),
    );
};

async function complete(
  invocation: Invocation,
  job: CompletionJob,
  { yes, timeout }: CompleteOptions,
): Promise<ExitCode> {
  const { ports, terminal, json } = invocation;
  const { agent, path } = job;
  const client = agentModel(ports, agent, timeout);
  let rounds = 0;
  const ask: LanguageModel["ask"] = (message, work) => {
    terminal.remark(t("Round {0}: waiting for {1}…", ++rounds, agent.name));
    return client.ask(message, work);
  };
  const result = await untilInterrupted((signal) =>
    completeHandoff({ model: { ...client, ask }, describeFinding }, job, { signal }),
  );
  if (result?.kind !== "proposal") {
    const message = result ? describeNoProposal(result.kind, agent.name) : t("Cancelled. The draft is as it was.");
    if (json) terminal.json({ error: { code: result?.kind ?? "cancelled", message } });
    terminal.remark(message);
    return result ? EXIT.badInput : EXIT.interrupted;
  }

  const diff = describePatch({ path, before: job.text, after: result.text });
  const problems = result.findings.map(describeFinding);
  narrate(invocation, diff, ...problems);
  // Nobody reads what `--yes` accepts, so words that the user never said must not get through with it.
  const isForged = result.findings.some(({ code }) => code === "quote-mismatch" || code === "unknown-id");
  const completed = yes ? !isForged : await terminal.confirm(`${describeProposal(problems.length)} ${t("Accept it?")}`);
  const archived = completed ? await acceptCompletion(ports, job, result.text) : undefined;
  narrate(invocation, completed ? t("Saved the handoff to {0}.", path) : t("The draft is as it was."));
  if (json)
    terminal.json({
      handoff_path: path,
      agent: agent.id,
      completed,
      rounds,
      archived_path: archived ?? null,
      problems,
      diff,
    });
  if (result.findings.some(({ severity }) => severity === "error")) return EXIT.gateErrors;
  return completed ? EXIT.fine : EXIT.needsAnswer;
}
