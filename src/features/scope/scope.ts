import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { Scope } from "../../log/manifest";
import { publishedRoot } from "../../log/session-state";
import { leaders, remember, tally, total } from "../../platform/collections";
import { HandoffError, orNothing } from "../../platform/errors";
import { isInside, portableRelative, samePath } from "../../platform/paths";
import type { Work } from "../../platform/work";
import { isHandoffPath } from "../../project/handoff-names";
import { readLayout } from "../../project/layout";
import { type Module, moduleOf } from "../../project/modules";
import { handoffPathFor } from "../../project/paths";
import { createBoundaryFinder, findProjectRoot } from "../../project/root";
import type { Session } from "../../sessions/session";
import type { Ports } from "../ports";
import { chooseSession, type ChosenSession, type SessionChoice } from "./choose-session";

type ScopePorts = Pick<Ports, "files" | "environment">;

interface ProjectChoice {
  readonly cwd: string;
  readonly project?: string;
}

/** The project that a session worked on. */
export interface SessionRoot {
  readonly root: string;
  readonly isBoundary: boolean;
  /** The session's working folder, or what stands in for it on this machine. */
  readonly cwd: string;
  /** Every root that the session may have belonged to at some time, its own first. */
  readonly roots: readonly string[];
  readonly editsByRoot: ReadonlyMap<string, number>;
  /** The files whose edits voted for `root`, by absolute path. */
  readonly edits: readonly string[];
  /** How many edit calls each file had. */
  readonly callsByFile: ReadonlyMap<string, number>;
}

export interface SessionScope extends SessionRoot {
  readonly scope: Scope;
  readonly modules: readonly Module[];
}

/**
 * The root with most of the session's edits, else that of its working folder. When that folder is not on this
 * machine, `standIn` takes its place, and so it does in the paths of the edits.
 */
export async function findSessionRoot(
  ports: ScopePorts,
  session: Session,
  standIn: string,
  chosen?: string,
): Promise<SessionRoot> {
  const isHere = await isFolder(ports, session.cwd);
  const cwd = isHere ? session.cwd : standIn;
  const moved = (path: string): string =>
    !isHere && session.cwd && isInside(session.cwd, path) ? join(cwd, portableRelative(session.cwd, path)) : path;
  const boundaryOf = createBoundaryFinder(ports);
  const cwdRoot = (await boundaryOf(cwd)) ?? cwd;

  const realCwdRoot = await ports.files.realPath(cwdRoot);
  const placeOf = remember(async (folder) => {
    const root = (await boundaryOf(folder)) ?? (isInside(cwdRoot, folder) ? cwdRoot : undefined);
    if (root === undefined) return undefined;
    // One project may be spelled in two ways, through a link or with another drive letter case.
    const isOwn = samePath(root, cwdRoot) || samePath(await ports.files.realPath(root), realCwdRoot);
    return isOwn ? { root: cwdRoot, folder: join(cwdRoot, portableRelative(root, folder)) } : { root, folder };
  });

  const ballots: { readonly root: string; readonly path: string; readonly calls: number }[] = [];
  for (const [written, calls] of tally(session.edits.map((edit) => edit.path))) {
    const place = isAbsolute(moved(written)) ? await placeOf(dirname(moved(written))) : undefined;
    if (!place) continue;
    const path = join(place.folder, basename(moved(written)));
    if (votes(place.root, path)) ballots.push({ root: place.root, path, calls });
  }
  const editsByRoot = total(ballots.map(({ root, calls }) => [root, calls]));
  const ahead = leaders(editsByRoot);
  const voted = ahead.includes(cwdRoot) ? cwdRoot : ahead[0];
  const root = chosen || voted || (isHere && (await chosenBefore(ports, session, cwdRoot))) || cwdRoot;
  const callsByFile = total(ballots.filter((ballot) => ballot.root === root).map(({ path, calls }) => [path, calls]));
  return {
    root,
    isBoundary: (await boundaryOf(root)) !== undefined,
    cwd,
    roots: [...new Set([root, cwdRoot, ...editsByRoot.keys()])],
    editsByRoot,
    edits: [...callsByFile.keys()],
    callsByFile,
  };
}

/** The session's project, unless one is given, and, in a monorepo, the module with the most edit calls. */
export async function findScope(ports: ScopePorts, session: Session, choice: ProjectChoice): Promise<SessionScope> {
  const found = await findSessionRoot(ports, session, choice.cwd, await namedProject(ports, choice));
  const { root, edits } = found;
  if (!(await isFolder(ports, root))) throw new HandoffError({ code: "not-a-folder", path: root });
  const { multi, modules } = await readLayout(ports, root);
  const editsByModule = total(
    [...(multi ? found.callsByFile : [])].flatMap(([path, calls]) => {
      const module = moduleOf(modules, portableRelative(root, path));
      return module ? [[module.name, calls] as const] : [];
    }),
  );
  const ahead = leaders(editsByModule);
  const module = ahead.length === 1 ? (ahead[0] ?? null) : null;
  const scope: Scope = {
    project_root: root,
    project_root_is_boundary: found.isBoundary,
    from_edits: edits.length > 0,
    multi,
    modules: modules.map(({ name }) => name),
    module,
    module_ambiguous: ahead.length > 1,
    handoff_path: handoffPathFor(root, module),
    edits_by_project: Object.fromEntries(found.editsByRoot),
    edits_by_module: Object.fromEntries(editsByModule),
  };
  return { ...found, scope, modules };
}

/** The project of the chosen session or, as a bridge checkpoint needs none, of a folder that has no session. */
export async function findSaveRoot(
  ports: ScopePorts & Pick<Ports, "sessions" | "now">,
  choice: SessionChoice,
  work?: Work,
): Promise<Pick<SessionRoot, "root" | "roots" | "cwd"> & { readonly session?: ChosenSession }> {
  const project = await namedProject(ports, choice);
  const session = await orNothing(chooseSession(ports, choice, work), "no-session");
  if (session) return { ...(await findSessionRoot(ports, session, choice.cwd, project)), session };
  const root = project ?? (await findProjectRoot(ports, choice.cwd));
  return { root, roots: [root], cwd: root };
}

/** The project that the user named, if any. Throws `not-a-folder`. */
async function namedProject(ports: ScopePorts, { cwd, project }: ProjectChoice): Promise<string | undefined> {
  if (!project) return undefined;
  const path = resolve(cwd, project);
  if (!(await isFolder(ports, path))) throw new HandoffError({ code: "not-a-folder", path });
  return path;
}

/** The project in an umbrella folder that the user picked for a session with no edits. */
async function chosenBefore(ports: ScopePorts, session: Session, umbrella: string): Promise<string | undefined> {
  const root = await publishedRoot(ports, session.id);
  return root !== undefined && isInside(umbrella, root) && (await isFolder(ports, root)) ? root : undefined;
}

async function isFolder({ files }: Pick<Ports, "files">, path: string): Promise<boolean> {
  return isAbsolute(path) && (await orNothing(files.stat(path)))?.kind === "folder";
}

const AGENT_FOLDER = /(?:^|\/)\.(?:claude|codex|gemini|copilot|cursor|agents)\//;
const AGENT_FILE =
  /(?:^|\/)(?:(?:claude|claude\.local|agents|gemini|todolist|copilot-instructions)\.md|\.mcp\.json|\.cursorrules)$|\.plan\.json$/i;

/** Whether an edit says what a session worked on. Edits to handoffs, plans and agent settings do not. */
export function votes(root: string, path: string): boolean {
  // Judged from the root, because a worktree may itself lie under `.claude`.
  const relative = portableRelative(root, path);
  return !AGENT_FOLDER.test(`${basename(root)}/${relative}`) && !AGENT_FILE.test(relative) && !isHandoffPath(relative);
}
