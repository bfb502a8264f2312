import { t } from "@vscode/l10n";
import { Option } from "commander";
import { agentName, AGENTS } from "../../../agents";
import { search, type SearchInput, type SearchResults, why } from "../../../features/memory/search";
import { isUsers } from "../../../features/memory/shard";
import { forgetSession, showTurn } from "../../../features/memory/show";
import {
  describeNoEdits,
  describeNoMatch,
  describeOrigin,
  describePartialMatch,
  describeRepliesTo,
} from "../../../features/memory/wording";
import { itemText } from "../../../log/item";
import { describeFailure } from "../../../platform/wording";
import { resultsJson } from "../../machine/reports";
import { type DefineCommand, EXIT, type ExitCode, type Invocation, wholeNumber, whileIndexing } from "../command";

export const memoryCommands: DefineCommand = (program, run) => {
  const limit = (): Option =>
    new Option("--limit <number>", t("the most results; 10 by default")).argParser(wholeNumber);

  program
    .command("search")
    .description(t("search what was said in this project's sessions, saved or not"))
    .argument("<words...>")
    .addOption(
      new Option("--who <speaker>", t("only the user's words, or only the agent's")).choices(["user", "agent"]),
    )
    .addOption(new Option("--agent <id>", t("only this agent's sessions")).choices(AGENTS.map(({ id }) => id)))
    .option("--since <date>", t("only from this day on, such as 2026-03-14"))
    .option("--all", t("search every project on this machine"))
    .addOption(limit())
    .action((words: string[], options: Omit<SearchInput, "cwd" | "query">) =>
      run(async (invocation) => {
        const input = { ...options, cwd: invocation.cwd, query: words.join(" ") };
        const found = await whileIndexing(invocation, (work) => search(invocation.ports, input, work));
        return report(invocation, found, describeNoMatch());
      }),
    );

  program
    .command("show")
    .description(t("print the turn of a search result"))
    .argument("<ref>", t("such as d3@1a2b3c4d"))
    .action((given: string) =>
      run(async ({ ports, terminal, cwd, json }) => {
        const { ref, session, agent, turn } = await showTurn(ports, { cwd, ref: given });
        const items = turn.map((item) => ({
          ref: ref.replace(/^[^@]+/, item.id),
          at: item.ts,
          who: isUsers(item) ? "user" : "agent",
          type: item.type,
          label: item.label,
          text: itemText(item),
        }));
        if (json) terminal.json({ ref, session, agent, items });
        else
          terminal.print(
            `${agentName(agent)} · ${session}`,
            ...items.map((item) => `\n[${item.ref}] ${item.at} · ${item.label}\n${item.text.replace(/^/gm, "  ")}`),
          );
        return EXIT.fine;
      }),
    );

  program
    .command("why")
    .description(t("list what you said in the turns that edited a file, newest first"))
    .argument("<file>")
    .addOption(limit())
    .action((file: string, options: { limit?: number }) =>
      run(async (invocation) => {
        const input = { ...options, cwd: invocation.cwd, file };
        const found = await whileIndexing(invocation, (work) => why(invocation.ports, input, work));
        return report(invocation, found, describeNoEdits(file));
      }),
    );

  program
    .command("forget")
    .description(t("remove a session from the search index and the state folder"))
    .argument("<session>", t("its id, or a ref from it"))
    .option("--undo", t("let the session be found again"))
    .action((given: string, { undo }: { undo?: boolean }) =>
      run(async ({ ports, terminal, cwd, json }) => {
        const session = await forgetSession(ports, { cwd, session: given, undo });
        if (json) terminal.json({ session, forgotten: !undo });
        else if (undo) terminal.print(t("Session {0} can be found again.", session));
        else
          terminal.print(
            t(
              "Session {0} is forgotten. The agent's own transcript, and any LOG in the project, are untouched.",
              session,
            ),
          );
        return EXIT.fine;
      }),
    );
};

function report({ ports, terminal, json }: Invocation, found: SearchResults | undefined, none: string): ExitCode {
  if (!found) return EXIT.interrupted;
  terminal.remark(...found.problems.map(describeFailure));
  const lines = found.results.flatMap((result) => [
    `[${result.ref}] ${describeOrigin(result, ports.now())}`,
    ...[result.text, describeRepliesTo(result)].flatMap((line) => (line ? `  ${line}` : [])),
  ]);
  if (json) terminal.json(resultsJson(found));
  else terminal.print(...(found.partial ? [describePartialMatch()] : []), ...(lines.length > 0 ? lines : [none]));
  return EXIT.fine;
}
