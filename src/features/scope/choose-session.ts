import { resolve } from "node:path";
import { AGENTS } from "../../agents";
import type { Agent } from "../../agents/agent";
import { DEFAULT_AGENT } from "../../agents/default-agent";
import { findLoggedSession } from "../../log/log-store";
import type { StatePorts } from "../../log/session-state";
import { type Failure, HandoffError, orNothing } from "../../platform/errors";
import { isInside, samePath } from "../../platform/paths";
import type { Work } from "../../platform/work";
import { createBoundaryFinder, findProjectRoot } from "../../project/root";
import type { AgentId, Session, SessionSummary } from "../../sessions/session";
import type { Ports } from "../ports";

type ChoicePorts = StatePorts & Pick<Ports, "sessions" | "now">;

const ACTIVE_MS = 15 * 60_000;

export interface SessionChoice {
  readonly cwd: string;
  readonly transcript?: string;
  /** An id, or a prefix that only one id has. */
  readonly session?: string;
  /** Only this agent's sessions are guessed from. */
  readonly agent?: AgentId;
  /** The session, once it has been read. */
  readonly chosen?: ChosenSession;
  /** The project to write into, in place of the one that the session's edits and folder point to. */
  readonly project?: string;
}

export interface ChosenSession extends Session {
  readonly choice: {
    /** `newest` is a guess. */
    readonly by: "named" | "caller" | "newest";
    /** For a guess, the sessions of the folder that were at work in the last minutes. */
    readonly activeSessions?: readonly SessionSummary[];
    /** For a guess, the stores that could not be read and may hold a newer session. */
    readonly unreadable?: readonly Failure[];
  };
}

/** Reads the session that was named, else the calling agent's, else the newest one for the folder. */
export async function chooseSession(ports: ChoicePorts, choice: SessionChoice, work?: Work): Promise<ChosenSession> {
  const { cwd, transcript, session, chosen } = choice;
  if (chosen) return chosen;
  if (transcript !== undefined)
    return { ...(await ports.sessions.read(resolve(cwd, transcript), work)), choice: { by: "named" } };
  const known = session === undefined ? await callingSession(ports) : await ports.sessions.find(session);
  if (known)
    return {
      ...(await ports.sessions.read(known.path, work)),
      choice: { by: session === undefined ? "caller" : "named" },
    };
  if (session === undefined) return newestSession(ports, choice, work);
  return { ...(await sessionWithoutTranscript(ports, cwd, session)), choice: { by: "named" } };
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

async function newestSession(
  ports: ChoicePorts,
  { cwd, agent: named }: SessionChoice,
  work?: Work,
): Promise<ChosenSession> {
  const isCalling = ({ caller }: Agent): boolean => Boolean(ports.environment.variables[caller?.markerVariable ?? ""]);
  const agent = named ?? AGENTS.findLast(isCalling)?.id;
  const unreadable = (): Promise<Failure[]> => ports.sessions.unreadable({ signal: work?.signal });
  for (const folder of new Set([cwd, await findProjectRoot(ports, cwd)])) {
    const all = await ports.sessions.list([folder], { signal: work?.signal });
    const listed = all.filter((summary) => agent === undefined || summary.agent === agent);
    const here = await inThisWorkingTree(ports, folder, listed);
    for (const { path } of new Set([...here, ...listed])) {
      const session = await orNothing(ports.sessions.read(path, work), "empty-transcript", "helper-transcript");
      const isActive = ({ updated }: SessionSummary): boolean =>
        ports.now().getTime() - Date.parse(updated) < ACTIVE_MS;
      if (session)
        return {
          ...session,
          choice: { by: "newest", activeSessions: here.filter(isActive), unreadable: await unreadable() },
        };
    }
  }
  const [first] = await unreadable();
  throw new HandoffError({ code: "no-session", cwd, ...(first && { unreadable: first }) });
}

/** A list also has the sessions of the repository's other worktrees, and such a worktree may lie inside this one. */
export async function inThisWorkingTree(
  ports: StatePorts,
  folder: string,
  listed: readonly SessionSummary[],
): Promise<SessionSummary[]> {
  const boundaryOf = createBoundaryFinder(ports);
  const own = await boundaryOf(folder);
  const inside = listed.filter((summary) => isInside(folder, summary.cwd));
  const roots = await Promise.all(inside.map((summary) => boundaryOf(summary.cwd)));
  return inside.filter((_, index) => own === undefined || samePath(roots[index] ?? own, own));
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
    reads: [],
    discarded: [],
    made: [],
    commits: [],
    tasks: [],
    context: { tokens: null, window: null, samples: [], compactions: [] },
    damagedLines: 0,
  };
}
