// Small answers about large things, for a host that lists handoffs and sessions and should not be sent them whole.
import type { Handoff } from "../../handoff/handoff";
import { isInside } from "../../platform/paths";
import type { Work } from "../../platform/work";
import { findProjectRoot } from "../../project/root";
import type { QuickList, WatchedFolder } from "../../sessions";
import type { SessionSummary } from "../../sessions/session";
import { ledgerPath } from "../batons/repository";
import { runGate } from "../gate/gate";
import { loadHandoff, type LoadPorts } from "../gate/load-handoff";
import { type Verdict, verdictOf } from "../gate/verdict";
import type { Ports } from "../ports";

export async function readVerdict(ports: LoadPorts, path: string): Promise<Verdict> {
  const { handoff, context } = await loadHandoff(ports, { path });
  return verdictOf(runGate(handoff, context));
}

/** What a handoff is, and which session's LOG it has. `session` is absent when that LOG is. */
export async function identifyHandoff(
  ports: LoadPorts,
  path: string,
): Promise<Pick<Handoff, "format" | "header"> & { readonly projectRoot: string; readonly session?: string }> {
  const { projectRoot, handoff, log } = await loadHandoff(ports, { path, skipTranscript: true });
  return { projectRoot, format: handoff.format, header: handoff.header, session: log?.manifest.session };
}

/** The sessions of the projects that the folders lie in or hold, newest first. */
export async function listSessions(
  ports: LoadPorts,
  folders: readonly string[],
  work?: Work,
): Promise<SessionSummary[]> {
  return ports.sessions.list(await rootsOf(ports, folders), work);
}

export async function listSessionsQuickly(
  ports: LoadPorts,
  folders: readonly string[],
  work?: Work,
): Promise<QuickList> {
  return ports.sessions.listQuickly(await rootsOf(ports, folders), work);
}

async function rootsOf(ports: LoadPorts, folders: readonly string[]): Promise<string[]> {
  return [...new Set(await Promise.all(folders.map((folder) => findProjectRoot(ports, folder))))];
}

export interface WatchedPlaces {
  readonly transcriptFolders: readonly WatchedFolder[];
  /** Project roots that lie above one of the folders. */
  readonly rootsAbove: readonly string[];
  readonly batonLedger: string;
}

/** What lies outside the folders and bears on their handoffs, sessions and batons. */
export async function findWatchedPlaces(
  ports: Pick<Ports, "files" | "environment" | "sessions">,
  folders: readonly string[],
): Promise<WatchedPlaces> {
  const roots = await Promise.all(folders.map((folder) => findProjectRoot(ports, folder)));
  return {
    transcriptFolders: ports.sessions.folders(),
    rootsAbove: [...new Set(roots)].filter((root) => !folders.some((folder) => isInside(folder, root))),
    batonLedger: ledgerPath(ports),
  };
}
