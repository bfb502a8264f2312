import { HandoffError } from "../../platform/errors";
import { isInside, samePath } from "../../platform/paths";
import type { SessionSummary } from "../../sessions/session";
import type { Baton } from "../batons/baton";
import { acceptBaton } from "../batons/batons";
import { type Arrival, batonsFor, soleCandidate } from "../batons/delivery";
import { type Place, placeOf, readBatons } from "../batons/store";
import { updateWorkingLog } from "../extract/working-log";
import { unsavedDirections } from "../meter/unsaved";
import type { Ports } from "../ports";
import { recordResume } from "../resume/resumed";
import type { HookEvent } from "./event";
import { readSessionNotes } from "./notes";
import type { UnsavedSession, Welcome } from "./start-context";
import type { SessionNote } from "./state";
import { reopenUnheardBatons } from "./unheard-batons";

/** A session that has not ended counts as live for this long after its last activity. */
const LIVE_FOR_MS = 15 * 60_000;
/** A clear ends one session and starts the next at once, but some agents report the start with the next prompt. */
const CLEAR_GAP_MS = 60 * 60_000;

type WelcomePorts = Pick<Ports, "files" | "environment" | "git" | "sessions" | "now">;

export interface WelcomeInput {
  readonly event: HookEvent;
  /** Sessions whose process is known to be running, however long it has been idle. */
  readonly running: readonly string[];
}

/**
 * For a session that started or was cleared: claims the baton that is plainly meant for it, and finds what to offer.
 * A side step that fails is returned in `problems`, as throwing would cost the session its baton.
 */
export async function welcomeSession(
  ports: WelcomePorts,
  input: WelcomeInput,
): Promise<Welcome & { readonly problems: readonly unknown[] }> {
  const { sessionId, cause } = input.event;
  const problems: unknown[] = [];
  const noteProblem = (error: unknown): undefined => {
    if (!heldNothing(error)) problems.push(error);
  };
  const place = await placeOf(ports, input.event.cwd);
  const notes = (await readSessionNotes(ports)).filter(({ id }) => id !== sessionId);
  const previous = cause === "clear" ? await clearedSession(ports, input.event, notes) : undefined;
  const unsaved = previous?.transcript ? await unsavedIn(ports, previous.transcript).catch(noteProblem) : undefined;

  const arrival: Arrival = { ...place, sessionId, previousId: previous?.id };
  await reopenUnheardBatons(ports, place, notes).catch(noteProblem);
  const batons = await readBatons(ports, place);
  const candidate = soleCandidate(batons, arrival);
  const isMeant =
    candidate &&
    (await isOnItsBranch(ports, candidate, place)) &&
    !(await hasRival(ports, input, { place, notes, candidate, previousId: previous?.id }));
  const claimed = isMeant
    ? ((await acceptBaton(ports, { cwd: place.cwd, id: candidate.id, sessionId, via: "hook" })).handoff ?? undefined)
    : undefined;
  if (claimed?.handoff_path)
    await recordResume(ports, { handoffPath: claimed.handoff_path, sessionId }).catch(noteProblem);

  const offered = batonsFor(batons, arrival).filter((baton) => !isMeant || baton !== candidate);
  // Where no hook reported the cleared session it is a guess, which a baton from another session speaks against.
  const isMisguessed = claimed && !previous?.ended && claimed.from_session_id !== previous?.id;
  return { claimed, offered, unsaved: isMisguessed ? undefined : unsaved, problems };
}

async function clearedSession(
  ports: WelcomePorts,
  { agent, cwd, sessionId }: HookEvent,
  notes: readonly SessionNote[],
): Promise<Pick<SessionNote, "id" | "transcript" | "ended"> | undefined> {
  const ended = notes.find(
    (note) =>
      note.agent === agent &&
      note.ended === "clear" &&
      (isInside(note.cwd, cwd) || isInside(cwd, note.cwd)) &&
      ports.now().getTime() - Date.parse(note.seenAt) < CLEAR_GAP_MS,
  );
  if (ended) return ended;
  const last = (await ports.sessions.list([cwd])).find(
    (session) => session.agent === agent && session.id !== sessionId,
  );
  return last && { id: last.id, transcript: last.path };
}

async function unsavedIn(ports: WelcomePorts, transcript: string): Promise<UnsavedSession | undefined> {
  const { session, logPath } = await updateWorkingLog(ports, { transcript });
  const directions = await unsavedDirections(ports, session);
  return directions > 0 ? { id: session.id, directions, logPath } : undefined;
}

/** A session that ended before its first prompt is no failure. */
export function heldNothing(error: unknown): boolean {
  return error instanceof HandoffError && ["empty-transcript", "not-found"].includes(error.failure.code);
}

async function isOnItsBranch({ git }: WelcomePorts, baton: Baton, place: Place): Promise<boolean> {
  const root = samePath(baton.repository, place.repository) ? place.projectRoot : baton.project_root;
  const repository = await git.repository(root);
  return !repository || baton.branch === null || repository.branch === baton.branch;
}

interface Contest {
  readonly place: Place;
  readonly notes: readonly SessionNote[];
  readonly candidate: Baton;
  readonly previousId?: string;
}

/**
 * Whether the baton may be meant for another terminal. At a start, any live session in the project could be that one.
 * At a clear only the baton's author could, and it keeps its claim until it ends.
 */
async function hasRival(
  ports: WelcomePorts,
  { event, running }: WelcomeInput,
  { place, notes, candidate, previousId }: Contest,
): Promise<boolean> {
  const author = candidate.from_session_id;
  if (event.cause === "clear") {
    if (author === null || author === previousId) return false;
    return running.includes(author) || notes.some(({ id, ended }) => id === author && ended === undefined);
  }
  const isRecent = (time: string): boolean => ports.now().getTime() - Date.parse(time) < LIVE_FOR_MS;
  const isLive = ({ id, updated }: SessionSummary): boolean => {
    const note = notes.find((known) => known.id === id);
    if (note?.ended !== undefined || id === event.sessionId) return false;
    if (running.includes(id)) return true;
    if (note) return isRecent(note.seenAt) || isRecent(updated);
    // No hook reports this one's end, so only work since the baton was left shows that it goes on.
    return id !== author && isRecent(updated) && updated > candidate.created_at;
  };
  return (await ports.sessions.list([place.projectRoot])).some(isLive);
}
