import { t } from "@vscode/l10n";
import { type Command, InvalidArgumentError } from "commander";
import { type Baton, batonJson } from "../../../features/batons/baton";
import {
  acceptBaton,
  beginBaton,
  cancelBaton,
  clearExpiredBatons,
  listBatons,
  reopenBaton,
} from "../../../features/batons/batons";
import { describeBaton, describeBatonState, describeCleared } from "../../../features/batons/wording";
import { callingSession } from "../../../features/scope/choose-session";
import { oneLine, shorten } from "../../../platform/text";
import { describeAge } from "../../../platform/wording";
import { collect, type DefineCommand, EXIT, type ExitCode, type Invocation, type RunCommand } from "../command";
import { columns } from "../layout";

interface BeginOptions {
  readonly summary?: string;
  readonly openQuestion?: string[];
  readonly nextStep?: string[];
  readonly file?: string[];
  readonly handoff?: string;
  readonly session?: string;
  readonly shared?: boolean;
}

export const batonCommand: DefineCommand = (program, run) => {
  const baton = program.command("baton").description(t("leave, list and take single-use notes for the next session"));
  for (const define of [defineBegin, defineList, defineAccept, defineCancel, defineReopen, defineClear])
    define(baton, run);
};

function report({ terminal, json }: Invocation, data: object, ...lines: string[]): ExitCode {
  if (json) terminal.json(data);
  else terminal.print(...lines);
  return EXIT.fine;
}

function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError(t("Give a whole number above zero."));
  return Number(value);
}

function defineBegin(baton: Command, run: RunCommand): void {
  baton
    .command("begin")
    .description(t("leave a baton"))
    .argument("[summary]", t("two or three sentences on where the work stands"))
    .option("--summary <text>", t("the same as the argument"))
    .option("--open-question <text>", t("an open question; may be repeated"), collect)
    .option("--next-step <text>", t("a next step; may be repeated"), collect)
    .option("--file <path>", t("a file that was touched; may be repeated"), collect)
    .option("--handoff <file>", t("the handoff file that it points to"))
    .option("--session <id>", t("the session that leaves it, by default the calling agent's"))
    .option("--shared", t("write it into the repository, for anyone on the project"))
    .action((summary: string | undefined, options: BeginOptions) =>
      run(async (invocation) => {
        const { ports, cwd } = invocation;
        const caller = options.session === undefined ? await callingSession(ports) : undefined;
        const { id } = await beginBaton(ports, {
          cwd,
          summary: summary ?? options.summary ?? "",
          openQuestions: options.openQuestion,
          nextSteps: options.nextStep,
          filesTouched: options.file,
          handoffPath: options.handoff,
          sessionId: options.session ?? caller?.id,
          agent: caller?.agent,
          shared: options.shared,
        });
        return report(invocation, { handoff_id: id }, t("Left the baton {0}.", id));
      }),
    );
}

function defineList(baton: Command, run: RunCommand): void {
  const row = (found: Baton, now: Date): string[] => [
    found.id,
    describeBatonState(found),
    describeAge(found.created_at, now),
    found.shared ? t("shared by {0}", found.author ?? "?") : t("personal"),
    shorten(oneLine(found.summary), 80),
  ];
  baton
    .command("list")
    .description(t("list the open batons of this project"))
    .option("--all", t("include accepted and expired ones"))
    .option("--limit <count>", t("show at most this many"), positiveInteger)
    .action((options: { all?: boolean; limit?: number }) =>
      run(async (invocation) => {
        const { ports, cwd } = invocation;
        const batons = await listBatons(ports, { ...options, cwd });
        const lines =
          batons.length > 0
            ? columns(batons.map((found) => row(found, ports.now())))
            : [t("No baton is open. A baton is a single-use note for the next agent session.")];
        return report(invocation, { handoffs: batons.map(batonJson) }, ...lines);
      }),
    );
}

function defineAccept(baton: Command, run: RunCommand): void {
  baton
    .command("accept")
    .description(t("take a baton and print it"))
    .argument("[id]", t("by default the newest that is not for a side task"))
    .option("--session <id>", t("the session that takes it, by default the calling agent's"))
    .action((id: string | undefined, options: { session?: string }) =>
      run(async (invocation) => {
        const { ports, cwd } = invocation;
        const sessionId = options.session ?? (await callingSession(ports))?.id;
        const { handoff, status } = await acceptBaton(ports, { cwd, id, sessionId });
        if (handoff) return report(invocation, { handoff: batonJson(handoff), status }, describeBaton(handoff));
        const none =
          id === undefined
            ? t("No baton is open. A baton is a single-use note for the next agent session.")
            : t("No open baton has the id {0}.", id);
        const line = status === "consumed_by_hook" ? t("This session received its baton when it started.") : none;
        return report(invocation, { handoff, status }, line);
      }),
    );
}

function defineCancel(baton: Command, run: RunCommand): void {
  baton
    .command("cancel")
    .description(t("withdraw an open baton"))
    .argument("<id>")
    .action((id: string) =>
      run(async (invocation) => {
        const result = await cancelBaton(invocation.ports, { cwd: invocation.cwd, id });
        return report(
          invocation,
          result,
          result.cancelled ? t("The baton is cancelled.") : t("That baton is no longer open."),
        );
      }),
    );
}

function defineReopen(baton: Command, run: RunCommand): void {
  baton
    .command("reopen")
    .description(t("undo an accept or a cancel"))
    .argument("<id>")
    .action((id: string) =>
      run(async (invocation) => {
        const result = await reopenBaton(invocation.ports, { cwd: invocation.cwd, id });
        return report(
          invocation,
          result,
          result.reopened ? t("The baton is open again.") : t("That baton is already open."),
        );
      }),
    );
}

function defineClear(baton: Command, run: RunCommand): void {
  baton
    .command("clear")
    .description(t("delete this project's expired batons"))
    .action(() =>
      run(async (invocation) => {
        const cleared = await clearExpiredBatons(invocation.ports, { cwd: invocation.cwd });
        return report(invocation, { cleared }, describeCleared(cleared));
      }),
    );
}
