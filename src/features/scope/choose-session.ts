import { resolve } from "node:path";
import { AGENTS } from "../../agents";
import { DEFAULT_AGENT } from "../../agents/default-agent";
import { findLoggedSession } from "../../log/log-store";
import type { StatePorts } from "../../log/session-state";
import { HandoffError, orNothing } from "../../platform/errors";
import { isInside } from "../../platform/paths";
import type { Work } from "../../platform/work";
import { findProjectRoot } from "../../project/root";
import type { Session, SessionSummary } from "../../sessions/session";
import type { Ports } from "../ports";

type ChoicePorts = StatePorts & Pick<Ports, "sessions">;

export interface SessionChoice {
  readonly cwd: string;
  readonly transcript?: string;
  /** An id, or a prefix that only one id has. */
  readonly session?: string;
  /** The project to write into, in place of the one that the session's edits and folder point to. */
  readonly project?: string;
}

/** Reads the session that was named, else the calling agent's, else the newest one for the folder. */
export async function chooseSession(ports: ChoicePorts, choice: SessionChoice, work?: Work): Promise<Session> {
  const { cwd, transcript, session } = choice;
  if (transcript !== undefined) return ports.sessions.read(resolve(cwd, transcript), work);
  const named = session === undefined ? await callingSession(ports) : await ports.sessions.find(session);
  if (named) return ports.sessions.read(named.path, work);
  return session === undefined ? newestSession(ports, cwd, work) : sessionWithoutTranscript(ports, cwd, session);
}

/** The session of the agent that started this process. Of agents that run inside each other, the last one active. */
export async function callingSession(
  ports: Pick<Ports, "sessions" | "environment">,
): Promise<SessionSummary | undefined> {
  const names = AGENTS.flatMap(({ caller }) => caller?.shellVariables ?? []);
  const ids = new Set(names.flatMap((name) => ports.environment.variables[name] || []));
  const found = await Promise.all([...ids].map((id) => ports.sessions.find(id)));
  return found.filter((summary) => summary !== undefined).sort((a, b) => b.updated.localeCompare(a.updated))[0];
}

async function newestSession(ports: ChoicePorts, cwd: string, work?: Work): Promise<Session> {
  for (const folder of new Set([cwd, await findProjectRoot(ports, cwd)])) {
    const listed = await ports.sessions.list([folder], { signal: work?.signal });
    // The list also has the sessions of the repository's other worktrees.
    const here = listed.filter((summary) => isInside(folder, summary.cwd));
    for (const { path } of new Set([...here, ...listed])) {
      const session = await orNothing(ports.sessions.read(path, work), "empty-transcript");
      if (session) return session;
    }
  }
  const [unreadable] = await ports.sessions.unreadable({ signal: work?.signal });
  throw new HandoffError({ code: "no-session", cwd, ...(unreadable && { unreadable }) });
}

/** Agents delete old transcripts. A session that has a LOG can still be saved, as one with nothing new. */
async function sessionWithoutTranscript(ports: ChoicePorts, cwd: string, id: string): Promise<Session> {
  const root = await findProjectRoot(ports, cwd);
  const logged = await findLoggedSession(ports, root, id);
  if (!logged) throw new HandoffError({ code: "unknown-session", id });
  const { name, manifest, isPublished } = logged;
  return {
    id: name,
    agent: manifest?.agent ?? DEFAULT_AGENT,
    // A published manifest may have come with a clone, so its paths never decide where to write.
    cwd: isPublished ? root : (manifest?.cwd ?? root),
    title: manifest?.title ?? "",
    transcripts: manifest?.transcripts ?? [],
    entries: [],
    edits: [],
    testRuns: [],
    commits: [],
    tasks: [],
    context: { tokens: null, window: null, samples: [], compactions: [] },
    damagedLines: 0,
  };
}
