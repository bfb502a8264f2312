import { t } from "@vscode/l10n";
import { Option } from "commander";
import type { SaveInput, SaveQuestion } from "../../../features/save/destination";
import { save, SAVE_FORMATS, type SaveFormat, type SaveRequest } from "../../../features/save-session";
import { describeQuestion, describeSave } from "../../../features/save/wording";
import type { Language } from "../../../handoff/handoff";
import { LANGUAGES } from "../../../project/terms";
import { savedJson } from "../../machine/reports";
import { type DefineCommand, EXIT, type ExitCode, type Invocation, leaveUnanswered } from "../command";
import { withSessionOptions } from "../session-options";
import { bridgeFlags, type BridgeOptions, finishCheckpoint, withBridgeOptions } from "./save-bridge";

interface SaveOptions extends Omit<SaveInput, "cwd" | "language">, BridgeOptions {
  readonly format?: SaveFormat;
  readonly lang?: Language;
  readonly pick?: string[];
}

export const saveCommand: DefineCommand = (program, run) => {
  const command = withSessionOptions(program.command("save"))
    .alias("salvar")
    .description(t("write a session's LOG and draft its handoff"))
    .addOption(
      new Option("--format <format>", t("what to write; the project's setting by default")).choices(SAVE_FORMATS),
    )
    .option("--goal <text>", t("what the next session is for"))
    .addOption(new Option("--lang <language>", t("the language of a new draft")).choices(LANGUAGES))
    .option("--module <name>", t("the module of a monorepo, or . for all of it"))
    .option("--project <dir>", t("the project, where the session leaves that open"))
    .option("--pick <ids>", t("the LOG items of a brief, as in d1,a2"), (ids) => ids.split(/[\s,]+/).filter(Boolean))
    .option("--convert", t("turn a free-form handoff at the target into Handoff's own format, keeping its text"))
    .option(
      "-y, --yes",
      t("accept the suggested place or a checkpoint's changes, and replace another session's handoff"),
    )
    .option("--force", t("archive and replace whatever is at the target"));
  withBridgeOptions(command).action((options: SaveOptions) => run((invocation) => runSave(invocation, options)));
};

export function runSave(
  invocation: Invocation,
  { lang, pick, thread, commit = false, ...options }: SaveOptions,
): Promise<ExitCode> {
  const optionsOf = { brief: { "--pick": pick }, bridge: bridgeFlags({ ...options, thread, commit }) };
  const { cwd, terminal } = invocation;
  const request = {
    ...options,
    cwd,
    language: lang,
    picked: pick,
    threads: thread,
    optionsOf,
    mayAsk: terminal.interactive,
  };
  return saveAsking(invocation, request, commit);
}

/** Tries again with each answer until the save has no question left. */
async function saveAsking(invocation: Invocation, request: SaveRequest, mustCommit: boolean): Promise<ExitCode> {
  const { ports, terminal, json } = invocation;
  const { format, result } = await save(ports, request);
  if (format === "bridge") return finishCheckpoint(invocation, request, result, mustCommit);
  if (result.kind === "saved") {
    if (json) terminal.json(savedJson(result));
    else terminal.print(...describeSave(result));
    return EXIT.fine;
  }

  const answer = await answerOf(invocation, result.question);
  return answer ? saveAsking(invocation, { ...request, ...answer }, mustCommit) : EXIT.needsAnswer;
}

/** Undefined when the person gives no answer, or nobody is there: the flags that answer it are then printed. */
export async function answerOf(
  invocation: Invocation,
  question: SaveQuestion,
): Promise<Partial<SaveInput> | undefined> {
  const { code } = question;
  const { message, choices } = describeQuestion(question);
  if (invocation.terminal.interactive)
    return invocation.terminal.choose(
      message,
      choices.map(({ label, input: value }) => ({ label, value })),
    );
  const withYes = code === "overwrite" ? choices.map(({ label }) => ({ label, flag: "--yes" })) : [];
  leaveUnanswered(invocation, { code, message, answers: [...withYes, ...choices] });
  return undefined;
}
