import { readWorkingLog } from "../../log/log-store";
import { HandoffError } from "../../platform/errors";
import type { Work } from "../../platform/work";
import { projectOfSaved } from "../../project/paths";
import { loadHandoff } from "../gate/load-handoff";
import { extract, type ExtractPorts, type ExtractResult } from "./extract";

/** Brings a handoff's LOG up to date with its session, and leaves the handoff alone. `added` counts new gated items. */
export async function refreshLog(
  ports: ExtractPorts,
  { path }: { readonly path: string },
  work?: Work,
): Promise<ExtractResult & { readonly added: number }> {
  const { handoff, log, projectRoot } = await loadHandoff(ports, { path });
  const session = log?.manifest.session ?? handoff.header.session;
  if (session === undefined) throw new HandoffError({ code: "no-log", path });

  const transcript = (await ports.sessions.find(session))?.path ?? (await transcriptSavedHere(ports, session));
  // The session's edits may point to another project than the one that it was saved into.
  const project = projectOfSaved(log?.logPath ?? path) ?? projectRoot;
  const result = await extract(ports, { cwd: project, project, ...(transcript ? { transcript } : { session }) }, work);
  const gatedBefore = log?.items.filter(({ gate }) => gate).length ?? 0;
  return { ...result, added: Math.max(0, result.gate_items.length - gatedBefore) };
}

/** A transcript outside the agents' folders. The state folder is asked, as a project's manifest may be a stranger's. */
async function transcriptSavedHere(ports: ExtractPorts, session: string): Promise<string | undefined> {
  const transcript = (await readWorkingLog(ports, session))?.manifest.transcripts[0];
  return transcript && (await ports.files.stat(transcript)) ? transcript : undefined;
}
