import { t } from "@vscode/l10n";
import { agentName } from "../../../agents";
import { previewLog } from "../../../features/extract/working-log";
import { HandoffError } from "../../../platform/errors";
import { oneLine, shorten } from "../../../platform/text";
import { describeAge, describeFailure, shortCount } from "../../../platform/wording";
import { findProjectRoot } from "../../../project/root";
import type { SessionSummary } from "../../../sessions/session";
import { type DefineCommand, EXIT, type ExitCode, type Invocation } from "../command";
import { columns } from "../layout";

export const sessionsCommand: DefineCommand = (program, run) => {
  program
    .command("sessions")
    .description(t("list the sessions of every agent in this project, newest first"))
    .option("--preview <id>", t("print a session's LOG without writing it"))
    .action(({ preview }: { preview?: string }) =>
      run((invocation) => (preview === undefined ? listSessions(invocation) : previewSession(invocation, preview))),
    );
};

async function listSessions({ ports, terminal, cwd, json }: Invocation): Promise<ExitCode> {
  const sessions = await ports.sessions.list([await findProjectRoot(ports, cwd)]);
  const row = ({ id, agent, updated, tokens, title }: SessionSummary): string[] => [
    id,
    agentName(agent),
    describeAge(updated, ports.now()),
    tokens === null ? "" : t("{0} tokens", shortCount(tokens)),
    shorten(oneLine(title), 60),
  ];
  if (json) terminal.json({ sessions });
  else if (sessions.length === 0) terminal.print(describeFailure({ code: "no-session", cwd }));
  else terminal.print(...columns(sessions.map(row)));
  for (const failure of await ports.sessions.unreadable()) terminal.remark(describeFailure(failure));
  return EXIT.fine;
}

async function previewSession({ ports, terminal, json }: Invocation, id: string): Promise<ExitCode> {
  const summary = await ports.sessions.find(id);
  if (!summary) throw new HandoffError({ code: "unknown-session", id });
  const { text, ...log } = await previewLog(ports, { transcript: summary.path });
  if (json) terminal.json(log);
  else terminal.print(text.trimEnd());
  return EXIT.fine;
}
