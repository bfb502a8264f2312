import { randomUUID } from "node:crypto";
import { basename, resolve } from "node:path";
import { findAgent } from "../../agents";
import { HandoffError } from "../../platform/errors";
import { isInside, samePath } from "../../platform/paths";
import { readSettings } from "../../project/settings";
import type { AgentId } from "../../sessions/session";
import type { Ports } from "../ports";
import type { Baton, BatonState } from "./baton";
import { readLedger } from "./ledger";
import { accepted, endOfLife, expired, reopened, supersedes } from "./lifecycle";
import { abridgeNote, cleanNote, type Note, requireWithinLimits } from "./note";
import { authorName } from "./shared";
import { changeBatons, type Place, placeOf, readBatons, type StorePorts } from "./store";

export type BatonPorts = StorePorts & Pick<Ports, "git">;

export interface BatonInput {
  /** The folder that the session was started in. */
  readonly cwd: string;
  readonly summary: string;
  readonly openQuestions?: readonly string[];
  readonly nextSteps?: readonly string[];
  readonly filesTouched?: readonly string[];
  readonly handoffPath?: string;
  readonly sessionId?: string;
  readonly agent?: AgentId;
  readonly module?: string | null;
  /** For a side task: accepted by id only. */
  readonly brief?: boolean;
  readonly shared?: boolean;
}

/** Leaves a baton in someone's own words. Throws `invalid-baton` when it is empty or too long. */
export async function beginBaton(ports: BatonPorts, input: BatonInput): Promise<Baton> {
  const note = noteOf(input);
  requireWithinLimits(note);
  return leave(ports, await placeOf(ports, input.cwd), input, { ...note, from_save: false });
}

export type SaveBatonInput = Omit<BatonInput, "cwd" | "shared"> & {
  readonly projectRoot: string;
  readonly handoffPath: string;
  /** The folder that the session was started in, so that a session above its project finds the baton. */
  readonly cwd?: string;
};

/** Leaves the baton that points to a handoff just saved. What is too long is cut, as the file has it whole. */
export async function leaveBatonForSave(ports: BatonPorts, input: SaveBatonInput): Promise<Baton> {
  const cwd = input.cwd ?? input.projectRoot;
  const note = abridgeNote(noteOf({ ...input, cwd, summary: input.summary.trim() || basename(input.handoffPath) }));
  return leave(ports, await placeOf(ports, cwd, input.projectRoot), { ...input, cwd }, { ...note, from_save: true });
}

function noteOf({ summary, openQuestions = [], nextSteps = [], filesTouched = [] }: BatonInput): Note {
  return cleanNote({
    summary,
    open_questions: [...openQuestions],
    next_steps: [...nextSteps],
    files_touched: [...filesTouched],
  });
}

async function leave(
  ports: BatonPorts,
  place: Place,
  input: BatonInput,
  note: Note & Pick<Baton, "from_save">,
): Promise<Baton> {
  const { projectRoot } = place;
  const handoffPath = input.handoffPath ? resolve(place.cwd, input.handoffPath) : null;
  if (input.shared && handoffPath && !isInside(projectRoot, handoffPath)) {
    throw new HandoffError({ code: "outside-project", path: handoffPath, root: projectRoot });
  }
  const author = input.shared ? await ports.git.userName(projectRoot) : undefined;
  const baton: Baton = {
    id: randomUUID(),
    state: "open",
    ...note,
    handoff_path: handoffPath,
    brief: input.brief ?? false,
    shared: input.shared ?? false,
    author: author ? authorName(author) : null,
    repository: place.repository,
    project_root: projectRoot,
    cwd: place.cwd,
    branch: (await ports.git.repository(projectRoot))?.branch ?? null,
    module: input.module ?? null,
    from_session_id: input.sessionId ?? null,
    from_agent: input.agent ?? null,
    by_agent: runsInsideSession(ports, input),
    created_at: ports.now().toISOString(),
    expires_at: await expiryFromNow(ports, place),
    accepted_at: null,
    accepted_by_session: null,
    accepted_via: null,
    expired_reason: null,
  };
  return changeBatons(ports, place, (batons) => {
    const superseded = batons.filter((older) => supersedes(baton, older));
    return { result: baton, put: [baton, ...superseded.map((older) => expired(older, "superseded"))] };
  });
}

/** Agents name their session in the environment of what they start. Some name only themselves. */
function runsInsideSession({ environment: { variables } }: StorePorts, { sessionId, agent }: BatonInput): boolean {
  const marker = findAgent(agent)?.caller?.markerVariable;
  if (marker && variables[marker]) return true;
  return sessionId !== undefined && Object.values(variables).includes(sessionId);
}

async function expiryFromNow(ports: StorePorts, { projectRoot }: Place): Promise<string> {
  return endOfLife(ports.now(), (await readSettings(ports, projectRoot)).batonLifetimeDays);
}

/** Newest first, and only the open ones unless `all` is set. Changes nothing. */
export async function listBatons(
  ports: StorePorts,
  input: { readonly cwd: string; readonly all?: boolean; readonly limit?: number },
): Promise<Baton[]> {
  const batons = await readBatons(ports, await placeOf(ports, input.cwd));
  return batons.filter(({ state }) => input.all === true || state === "open").slice(0, input.limit);
}

/** The project of each folder, and the projects inside them that have personal batons. */
export async function batonProjects(ports: StorePorts, folders: readonly string[]): Promise<string[]> {
  const roots = new Set((await readLedger(ports)).batons.map((baton) => baton.project_root));
  const below = [...roots].filter((root) => folders.some((folder) => isInside(folder, root)));
  const own = await Promise.all(folders.map(async (folder) => (await placeOf(ports, folder)).projectRoot));
  return [...new Set([...own, ...below])];
}

/** A baton is seen from its session's folder and from every worktree. Among `roots`, it belongs to one alone. */
export function isBatonOf(baton: Baton, root: string, roots: readonly string[]): boolean {
  return samePath(baton.project_root, root) || !roots.some((other) => samePath(baton.project_root, other));
}

export type Acceptance =
  | { readonly status: "claimed"; readonly handoff: Baton }
  | { readonly status: "consumed_by_hook" | "none_pending"; readonly handoff: null };

export interface AcceptInput {
  readonly cwd: string;
  /** Without it, the newest that is not a brief's: of this worktree first, and personal before shared. */
  readonly id?: string;
  readonly sessionId?: string;
  readonly via?: "hook" | "request";
}

/** Of any number of processes that ask for one baton, exactly one gets it. */
export async function acceptBaton(ports: StorePorts, input: AcceptInput): Promise<Acceptance> {
  const place = await placeOf(ports, input.cwd);
  return changeBatons<Acceptance>(ports, place, (batons) => {
    const wanted = batons.filter(({ id, brief }) => (input.id === undefined ? !brief : id === input.id));
    const open = wanted.filter(({ state }) => state === "open");
    const personal = open.filter(({ shared }) => !shared);
    // The session already has its baton, and a prompt that asks for it again must not take a colleague's instead.
    const consumed = wanted.some(
      (baton) => baton.accepted_via === "hook" && baton.accepted_by_session === input.sessionId,
    );
    const best =
      personal.find((baton) => baton.project_root === place.projectRoot) ??
      personal[0] ??
      (consumed ? undefined : open[0]);
    // A caller that cannot name its session is told what became of the newest.
    const wentToHook = consumed || (input.sessionId === undefined && wanted[0]?.accepted_via === "hook");
    if (!best) return { result: { status: wentToHook ? "consumed_by_hook" : "none_pending", handoff: null } };
    const handoff = accepted(best, ports.now(), input.via ?? "request", input.sessionId);
    return { result: { status: "claimed", handoff }, put: [handoff] };
  });
}

export interface HandoffAcceptance extends Pick<SaveBatonInput, "projectRoot" | "handoffPath"> {
  /** The session that takes the handoff up. A baton that it left itself stays open for the next one. */
  readonly sessionId?: string;
  readonly sharedToo: boolean;
}

/** For a handoff that was taken up by its path, so that no later session is offered it. */
export async function acceptBatonsFor(
  ports: StorePorts,
  { projectRoot, handoffPath, sessionId, sharedToo }: HandoffAcceptance,
): Promise<void> {
  const spellings = [handoffPath, await ports.files.realPath(handoffPath)];
  const pointsThere = ({ handoff_path: path }: Baton): boolean =>
    path !== null && spellings.some((spelling) => samePath(path, spelling));
  await changeBatons(ports, await placeOf(ports, projectRoot), (batons) => {
    const open = batons.filter(
      (baton) =>
        baton.state === "open" &&
        pointsThere(baton) &&
        baton.from_session_id !== sessionId &&
        (sharedToo || !baton.shared),
    );
    return { result: undefined, put: open.map((baton) => accepted(baton, ports.now(), "request", sessionId)) };
  });
}

export interface BatonReference {
  readonly cwd: string;
  readonly id: string;
}

function requireBaton(batons: readonly Baton[], id: string): Baton {
  const baton = batons.find((candidate) => candidate.id === id);
  if (!baton) throw new HandoffError({ code: "unknown-baton", id });
  return baton;
}

/** A baton that is no longer open stays as it is. Throws `unknown-baton`. */
export async function cancelBaton(
  ports: StorePorts,
  { cwd, id }: BatonReference,
): Promise<{ readonly handoff_id: string; readonly cancelled: boolean; readonly state: BatonState }> {
  return changeBatons(ports, await placeOf(ports, cwd), (batons) => {
    const baton = requireBaton(batons, id);
    const cancelled = baton.state === "open";
    const state: BatonState = cancelled ? "expired" : baton.state;
    return { result: { handoff_id: id, cancelled, state }, put: cancelled ? [expired(baton, "cancelled")] : [] };
  });
}

/** Undoes an accept or an expiry, and starts the lifetime again. Throws `unknown-baton`. */
export async function reopenBaton(
  ports: StorePorts,
  { cwd, id }: BatonReference,
): Promise<{ readonly handoff_id: string; readonly reopened: boolean; readonly state: BatonState }> {
  const place = await placeOf(ports, cwd);
  const expiresAt = await expiryFromNow(ports, place);
  return changeBatons(ports, place, (batons) => {
    const baton = requireBaton(batons, id);
    const closed = baton.state !== "open";
    return {
      result: { handoff_id: id, reopened: closed, state: "open" as const },
      put: closed ? [reopened(baton, expiresAt)] : [],
    };
  });
}

/** Deletes the project's expired batons for good, and returns how many there were. */
export async function clearExpiredBatons(ports: StorePorts, { cwd }: { readonly cwd: string }): Promise<number> {
  return changeBatons(ports, await placeOf(ports, cwd), (batons) => {
    const remove = batons.filter(({ state }) => state === "expired");
    return { result: remove.length, remove };
  });
}
