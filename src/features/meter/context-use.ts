import { join } from "node:path";
import { findAgent } from "../../agents";
import type { StatePorts } from "../../log/session-state";
import { orNothing } from "../../platform/errors";
import type { Work } from "../../platform/work";
import { findProjectRoot } from "../../project/root";
import { readSettings, settingsSchema } from "../../project/settings";
import type { ContextUse, Session } from "../../sessions/session";
import type { Ports } from "../ports";
import { adviseOnContext, type ContextAdvice, DEFAULT_WARNING_PERCENT, parsePercent } from "./advice";
import { unsavedDirections } from "./unsaved";

export type ContextPorts = StatePorts & Pick<Ports, "sessions" | "now">;

/** The editor's own settings. Where they are empty, the project's and the environment's apply. */
export interface WarningLevels {
  readonly warningTokens?: number | null;
  readonly warningPercent?: number | null;
}

const REPORT_LIMIT_BYTES = 64;
const SHARED_REPORT_LIFETIME_MS = 3_600_000;

/** What the meter shows. Measuring a session again reads only the new bytes of its transcript. */
export async function measureContext(
  ports: ContextPorts,
  { transcript, ...levels }: WarningLevels & { readonly transcript: string },
  work?: Work,
): Promise<ContextAdvice> {
  const session = await ports.sessions.read(transcript, work);
  return adviseOnSession(ports, session, { ...levels, reportedPercent: await ownReport(ports, session) });
}

/** How full a session's context was over time. Nothing when its transcript is not on this machine. */
export async function readContextHistory(
  { sessions }: Pick<Ports, "sessions">,
  sessionId: string,
  work?: Work,
): Promise<ContextUse | undefined> {
  const found = await sessions.find(sessionId);
  return found && (await sessions.read(found.path, work)).context;
}

export async function adviseOnSession(
  ports: ContextPorts,
  session: Session,
  given: WarningLevels & { readonly reportedPercent: number | undefined },
): Promise<ContextAdvice> {
  const threshold = parsePercent(ports.environment.variables.CLAUDE_CONTEXT_THRESHOLD);
  return adviseOnContext({
    context: session.context,
    unsavedDirections: await unsavedDirections(ports, session),
    warningTokens: given.warningTokens ?? (await projectWarningTokens(ports, session.cwd)),
    warningPercent: given.warningPercent ?? (threshold === 0 ? undefined : threshold) ?? DEFAULT_WARNING_PERCENT,
    reportedPercent: given.reportedPercent,
  });
}

/** Save reports a broken settings file. The meter must go on without it. */
async function projectWarningTokens(ports: ContextPorts, cwd: string): Promise<number> {
  const settings = await orNothing(readSettings(ports, await findProjectRoot(ports, cwd)));
  return (settings ?? settingsSchema.parse({})).warningTokens;
}

/** The percentage that a status line script left in the temp folder for this session. */
export async function ownReport(ports: ContextPorts, { id, agent }: Session): Promise<number | undefined> {
  const name = findAgent(agent)?.contextReport;
  return name && /^[\w-]+$/.test(id) ? readReport(ports, `${name}-${id}`, Infinity) : undefined;
}

/** The report that names no session. Any of the agent's sessions may have written it, so only a recent one counts. */
export async function sharedReport(ports: ContextPorts, { agent }: Session): Promise<number | undefined> {
  const name = findAgent(agent)?.contextReport;
  return name ? readReport(ports, name, SHARED_REPORT_LIFETIME_MS) : undefined;
}

async function readReport(
  { files, environment, now }: ContextPorts,
  name: string,
  lifetimeMs: number,
): Promise<number | undefined> {
  const path = join(environment.tempFolder, name);
  // The temp folder is shared, so the file may be anyone's and hold anything.
  const info = await orNothing(files.stat(path));
  if (info?.kind !== "file" || now().getTime() - info.modifiedMs > lifetimeMs) return undefined;
  return parsePercent(await orNothing(files.readText(path, REPORT_LIMIT_BYTES)));
}
