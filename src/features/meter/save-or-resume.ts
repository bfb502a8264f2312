import { countUnlisted } from "../../log/update";
import { HandoffError, orNothing } from "../../platform/errors";
import type { Work } from "../../platform/work";
import { findProjectRoot } from "../../project/root";
import { liveSession } from "../../sessions/pick";
import type { SessionSummary } from "../../sessions/session";
import { listHandoffs, type ListPorts } from "../list/list";
import { callingSession } from "../scope/choose-session";
import type { ContextAdvice } from "./advice";
import { decide, type Decision } from "./choice";
import { adviseOnSession, type ContextPorts, ownReport, sharedReport, type WarningLevels } from "./context-use";

const LIVE_FOR_MS = 3_600_000;

export interface SaveOrResumeInput extends WarningLevels {
  readonly folders: readonly string[];
  /** When left out, the session of the calling agent, else the newest one of the folders. */
  readonly sessionId?: string;
}

/** The decision, with the session that a save would take and the figures behind it. */
export type SaveOrResume = Decision & { readonly session?: SessionSummary; readonly advice?: ContextAdvice };

/** Decides only, and writes nothing to the project. */
export async function chooseSaveOrResume(
  ports: ContextPorts & ListPorts,
  { folders, sessionId, ...levels }: SaveOrResumeInput,
  work: Work = {},
): Promise<SaveOrResume> {
  const handoffs = await listHandoffs(ports, { folders }, { signal: work.signal });
  const hasHandoff = handoffs.some(({ problem }) => !problem);
  const summary = await currentSession(ports, folders, sessionId);
  const session = summary && (await orNothing(ports.sessions.read(summary.path, work), "empty-transcript"));
  if (!summary || !session) return decide(undefined, hasHandoff);

  const reportedPercent = (await ownReport(ports, session)) ?? (await sharedReport(ports, session));
  const advice = await adviseOnSession(ports, session, { ...levels, reportedPercent });
  const savedBefore = advice.unsavedDirections < countUnlisted(session, undefined);
  const live = ports.now().getTime() - Date.parse(summary.updated) < LIVE_FOR_MS;
  return { ...decide({ advice, savedBefore, live }, hasHandoff), session: summary, advice };
}

async function currentSession(
  ports: ContextPorts,
  folders: readonly string[],
  id: string | undefined,
): Promise<SessionSummary | undefined> {
  if (id !== undefined) {
    const named = await ports.sessions.find(id);
    if (!named) throw new HandoffError({ code: "unknown-session", id });
    return named;
  }
  const nearest = (await callingSession(ports)) ?? liveSession(await ports.sessions.list(folders), folders);
  if (nearest) return nearest;
  const roots = await Promise.all(folders.map((folder) => findProjectRoot(ports, folder)));
  return liveSession(await ports.sessions.list(roots), roots);
}
