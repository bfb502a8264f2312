import { readClaudeProcesses } from "../../agents/claude-code/processes";
import { readSessionNotes } from "../../features/hooks/notes";
import type { Ports } from "../../features/ports";
import { samePath } from "../../platform/paths";
import type { AgentId } from "../../sessions/session";

export interface Caller {
  readonly sessionId?: string;
  readonly agent?: AgentId;
}

/** The session that makes a call. Asked anew each time: a server outlives `/clear`, and its environment goes stale. */
export async function findCaller(ports: Ports, cwd: string, meta: Readonly<Record<string, unknown>>): Promise<Caller> {
  if (typeof meta.threadId === "string") return { agent: "codex", sessionId: meta.threadId };
  const parent = (await readClaudeProcesses(ports)).find(({ pid }) => pid === process.ppid);
  if (parent) return { agent: "claude-code", sessionId: parent.sessionId };

  const {
    COPILOT_AGENT_SESSION_ID: copilot,
    GEMINI_CLI: gemini,
    CLAUDE_CODE_SESSION_ID: claude,
  } = ports.environment.variables;
  const agent = copilot ? "copilot" : gemini ? "gemini" : claude ? "claude-code" : undefined;
  if (!agent) return {};
  return { agent, sessionId: await currentSession(ports, cwd, agent, copilot || (gemini ? undefined : claude)) };
}

/** The session that the server was started for, unless hooks or transcripts show that another has taken its place. */
async function currentSession(
  ports: Ports,
  cwd: string,
  agent: AgentId,
  startedFor: string | undefined,
): Promise<string | undefined> {
  const notes = (await readSessionNotes(ports)).filter((note) => note.agent === agent);
  const own = notes.find(({ id }) => id === startedFor);
  if (own && own.ended === undefined) return own.id;
  const isReplaced = own !== undefined || startedFor === undefined;
  const live = notes.find((note) => !note.ended && samePath(note.cwd, cwd) && (isReplaced || note.afterClear));
  return live?.id ?? (startedFor && (await successorByTranscript(ports, cwd, agent, startedFor)));
}

/** Without hooks: a session that began with `/clear`, and was active later than the one that the server knows. */
async function successorByTranscript({ sessions }: Ports, cwd: string, agent: AgentId, id: string): Promise<string> {
  const newest = (await sessions.list([cwd])).find((session) => session.agent === agent);
  if (!newest || newest.id === id) return id;
  const [first] = (await sessions.read(newest.path).catch(() => undefined))?.entries ?? [];
  return first?.kind === "command" && first.text === "/clear" ? newest.id : id;
}
