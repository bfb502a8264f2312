import { t } from "@vscode/l10n";
import { type Command, InvalidArgumentError } from "commander";
import type { Ports } from "../../features/ports";
import type { Work } from "../../platform/work";
import { columns } from "./layout";
import type { Terminal } from "./terminal";

const PROGRESS_EVERY_MS = 2000;

export const EXIT = { fine: 0, gateErrors: 1, badInput: 2, needsAnswer: 3, interrupted: 130 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** What every command is given. */
export interface Invocation {
  readonly ports: Ports;
  readonly terminal: Terminal;
  /** Absolute, and known to be a folder. */
  readonly cwd: string;
  readonly json: boolean;
}

/** Runs a command's work and sets the exit code. What the work throws is printed as a sentence. */
export type RunCommand = (work: (invocation: Invocation) => Promise<ExitCode>) => Promise<void>;

/** Adds one command to the program. */
export type DefineCommand = (program: Command, run: RunCommand) => void;

/** Gathers the values of an option that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Tells what is happening: on standard output, unless that is kept for JSON. */
export function narrate({ terminal, json }: Invocation, ...lines: string[]): void {
  if (json) terminal.remark(...lines);
  else terminal.print(...lines);
}

export interface FlagAnswer {
  readonly label: string;
  readonly flag: string;
}

/** Reports a question that nobody is there to answer, with the flag for each answer. */
export function leaveUnanswered(
  { terminal, json }: Invocation,
  question: { readonly code: string; readonly message: string; readonly answers: readonly FlagAnswer[] },
): ExitCode {
  if (json)
    terminal.json({ question: { ...question, answers: question.answers.map(({ flag, label }) => ({ flag, label })) } });
  const flagsFor = (wanted: string): string[] =>
    question.answers.flatMap(({ flag, label }) => (label === wanted ? flag : []));
  const labels = [...new Set(question.answers.map(({ label }) => label))];
  const rows = labels.map((label) => [`  ${flagsFor(label).join(", ")}`, label]);
  terminal.remark(question.message, t("Answer with one of:"), ...columns(rows));
  return EXIT.needsAnswer;
}

/** Parses the value of an option such as `--limit`. */
export function wholeNumber(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError(t("It must be a whole number."));
  return Number(value);
}

/** Lets work clean up after Ctrl+C or a request to end. Undefined when it was interrupted. */
export async function untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  process.on("SIGINT", abort).on("SIGTERM", abort);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    return undefined;
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
  }
}

/** For work that may have to index sessions first: tells a person how far it is. Undefined when it was interrupted. */
export function whileIndexing<T>({ terminal }: Invocation, task: (work: Work) => Promise<T>): Promise<T | undefined> {
  let toldAt = Date.now();
  const onProgress = (fraction: number): void => {
    if (Date.now() - toldAt < PROGRESS_EVERY_MS) return;
    toldAt = Date.now();
    terminal.remark(t("Indexing sessions: {0}%. Ctrl+C stops, and keeps what is done.", Math.floor(fraction * 100)));
  };
  return untilInterrupted((signal) => task({ signal, onProgress }));
}
