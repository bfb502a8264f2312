import { AGENTS, runningAgents } from "../../agents";
import { readSessionNotes } from "../../features/hooks/notes";
import type { Ports } from "../../features/ports";
import { orNothing } from "../../platform/errors";
import { samePath } from "../../platform/paths";
import type { AgentId } from "../../sessions/session";

export interface Caller {
  readonly sessionId?: string;
  readonly agent?: AgentId;
}

interface Request {
  readonly meta: Readonly<Record<string, unknown>>;
  /** What the client called itself when it connected. */
  readonly clientName: string;
}

/** The session that makes a call. Asked anew each time: a server outlives `/clear`, and its environment goes stale. */
export async function findCaller(ports: Ports, cwd: string, { meta, clientName }: Request): Promise<Caller> {
  for (const { id, caller } of AGENTS) {
    const sessionId = caller?.requestKey && meta[caller.requestKey];
    if (typeof sessionId === "string") return { agent: id, sessionId };
  }
  const named = AGENTS.find(({ caller }) => caller?.clientName.test(clientName));
  const parent = (await runningAgents(ports)).find(({ pid }) => pid === process.ppid);
  if (parent) return { agent: parent.agent, sessionId: parent.sessionId };

  // Variables are inherited when agents run inside each other. The first agent in the list would have been found by
  // its process if it were the caller, so the list is searched from its end.
  const valueOf = (name?: string): string | undefined => (name && ports.environment.variables[name]) || undefined;
  const agent =
    named ?? AGENTS.findLast(({ caller }) => valueOf(caller?.serverVariable) ?? valueOf(caller?.markerVariable));
  if (!agent) return {};
  return {
    agent: agent.id,
    sessionId: await currentSession(ports, cwd, agent.id, valueOf(agent.caller?.serverVariable)),
  };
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
  const [first] = (await orNothing(sessions.read(newest.path)))?.entries ?? [];
  return first?.kind === "command" && first.text === "/clear" ? newest.id : id;
}
