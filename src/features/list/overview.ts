// Small answers about large things, for a host that lists handoffs and sessions and should not be sent them whole.
import type { Handoff } from "../../handoff/handoff";
import type { Work } from "../../platform/work";
import { findProjectRoot } from "../../project/root";
import type { QuickList } from "../../sessions";
import type { SessionSummary } from "../../sessions/session";
import { runGate } from "../gate/gate";
import { loadHandoff, type LoadPorts } from "../gate/load-handoff";
import { type Verdict, verdictOf } from "../gate/verdict";
import { unsavedDirections } from "../meter/unsaved";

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

export async function countUnsaved(ports: LoadPorts, transcript: string, work?: Work): Promise<number> {
  return unsavedDirections(ports, await ports.sessions.read(transcript, work));
}
