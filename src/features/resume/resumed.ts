import { basename, dirname, join } from "node:path";
import * as z from "zod/mini";
import { readHandoffFile } from "../../handoff/store";
import { readNote, type StatePorts, workingFolder, writeNote } from "../../log/session-state";
import { orNothing } from "../../platform/errors";
import { hashContent } from "../../platform/hash";
import { pathKey, samePath } from "../../platform/paths";
import { findProjectRoot } from "../../project/root";
import type { Session } from "../../sessions/session";
import type { Ports } from "../ports";

/** A session that begins this close to a resume, before or after, is taken to be the one that it was for. */
const CLAIM_WINDOW_MS = 30 * 60_000;
const LAUNCHES_KEPT = 10;

const resumedSchema = z.object({
  path: z.string(),
  root: z.string(),
  /** The session that wrote the handoff, which finds it in the archive if it has been replaced since. */
  author: z.optional(z.string()),
  at: z.number(),
});

/** The last resume in a project for a session that was yet to start, and those before it. */
const launchSchema = z.extend(resumedSchema, { earlier: z._default(z.array(resumedSchema), []) });

export type Resumed = z.output<typeof resumedSchema>;

export interface ResumeRecord {
  readonly handoffPath: string;
  /** The session that resumes. Unknown for one that is about to be launched. */
  readonly sessionId?: string;
}

/** Remembers which handoff a session starts from, so that its save inherits from that one. */
export async function recordResume(
  ports: StatePorts & Pick<Ports, "now">,
  { handoffPath, sessionId }: ResumeRecord,
): Promise<void> {
  const root = await findProjectRoot(ports, dirname(handoffPath));
  const author = (await orNothing(readHandoffFile(ports, root, handoffPath)))?.handoff.header.session;
  if (sessionId !== undefined && sessionId === author) return;
  const resumed: Resumed = { path: handoffPath, root, author, at: ports.now().getTime() };
  if (sessionId !== undefined) return writeNote(ports, sessionNote(ports, sessionId), resumed);
  const earlier = (await readLaunches(ports, root)).slice(0, LAUNCHES_KEPT - 1);
  return writeNote(ports, launchNote(ports, root), { ...resumed, earlier });
}

/**
 * The handoff in this project that a session resumed. A launch names no session, so it is matched by its time. That is
 * not enough for the handoff of another module than the session's `destination`: the session must name that one.
 */
export async function readResumed(
  ports: StatePorts,
  session: Session,
  root: string,
  destination: string,
): Promise<Resumed | undefined> {
  const own = await readNote(ports, sessionNote(ports, session.id), resumedSchema);
  if (own) return pathKey(own.root) === pathKey(root) ? own : undefined;
  const timeOf = (index: number): number => Date.parse(session.entries.at(index)?.ts ?? "");
  const gap = ({ at }: Resumed): number => Math.abs(timeOf(0) - at);
  const prompts = session.entries.flatMap((entry) =>
    entry.kind === "direction" || entry.kind === "command" ? entry.text : [],
  );
  const isNamed = (path: string): boolean => prompts.slice(0, 3).some((text) => text.includes(basename(path)));
  return (await readLaunches(ports, root))
    .filter(
      ({ path }) => samePath(path, destination) || !samePath(dirname(path), dirname(destination)) || isNamed(path),
    )
    .filter((launch) => launch.author !== session.id && gap(launch) < CLAIM_WINDOW_MS && timeOf(-1) >= launch.at)
    .sort((a, b) => gap(a) - gap(b))[0];
}

/** Newest first. */
async function readLaunches(ports: StatePorts, root: string): Promise<Resumed[]> {
  const note = await readNote(ports, launchNote(ports, root), launchSchema);
  if (!note) return [];
  const { earlier, ...last } = note;
  return [last, ...earlier];
}

function sessionNote(ports: StatePorts, session: string): string {
  return join(workingFolder(ports, session).folder, "resumed.json");
}

function launchNote({ environment }: StatePorts, root: string): string {
  return join(environment.stateFolder, "resumed", `${hashContent(pathKey(root))}.json`);
}
