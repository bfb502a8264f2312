// Where a save writes, and what it must ask first.
import { join } from "node:path";
import type { Handoff, HandoffFormat, Language } from "../../handoff/handoff";
import type { Scope } from "../../log/manifest";
import { leaders } from "../../platform/collections";
import { HandoffError, orNothing } from "../../platform/errors";
import { oneLine } from "../../platform/text";
import { findModule, WHOLE_PROJECT } from "../../project/modules";
import { handoffPathFor } from "../../project/paths";
import type { SessionSummary } from "../../sessions/session";
import type { OpenSession } from "../extract/extract";
import type { Ports } from "../ports";
import type { SessionChoice } from "../scope/choose-session";

const MOST_PROJECTS_OFFERED = 50;
const RECENT_MS = 5 * 60_000;

export interface SaveInput extends SessionChoice {
  /** A module's name or folder, or `.` for a monorepo as a whole. */
  readonly module?: string;
  /** What the next session is for. By default, the words after `/handoff`. */
  readonly goal?: string;
  readonly language?: Language;
  /** Accepts the session and the place that were guessed, and the replacing of another session's PRD. */
  readonly yes?: boolean;
  /** Archives and replaces whatever is at that place. Implies `yes`. */
  readonly force?: boolean;
  /** Makes a file of another format at that place into the PRD, with all of its text. */
  readonly convert?: boolean;
}

/** What a save must be told before it writes. */
export type SaveQuestion =
  | { readonly code: "session"; readonly sessions: readonly SessionSummary[] }
  /** `projects` are the repositories in an umbrella folder. */
  | {
      readonly code: "no-edits";
      readonly root: string;
      readonly isBoundary: boolean;
      readonly projects: readonly string[];
    }
  | {
      readonly code: "module";
      readonly reason: "tie" | "none";
      readonly root: string;
      readonly modules: readonly string[];
    }
  | { readonly code: "overwrite"; readonly reason: "recent" | "other-work"; readonly path: string }
  | { readonly code: "overwrite"; readonly reason: "branch"; readonly path: string; readonly branch: string }
  /** `format` is undefined for a file that cannot be read as text. */
  | { readonly code: "other-format"; readonly path: string; readonly format?: HandoffFormat };

/**
 * Settles which file the PRD goes to, or gives the question that would. `savedModule` is what the session's last save
 * in this project settled on, which is not asked again.
 */
export async function settleScope(
  ports: Pick<Ports, "files">,
  open: OpenSession,
  input: SaveInput,
  savedModule: string | null | undefined,
): Promise<Scope | SaveQuestion> {
  const { scope, root } = open;
  if (input.module !== undefined) return withModule(scope, namedModule(open, input.module));
  if (scope.module !== null) return scope;
  if (savedModule === null || (savedModule !== undefined && scope.modules.includes(savedModule))) {
    return withModule(scope, savedModule);
  }
  const offersModules = scope.multi && open.isBoundary && scope.modules.length > 0;
  if (isGuess(open, input) && !offersModules) {
    return (
      (await umbrellaQuestion(ports, open, input)) ?? {
        code: "no-edits",
        root,
        isBoundary: open.isBoundary,
        projects: [],
      }
    );
  }
  return moduleQuestion(scope, isConfirmed(input)) ?? scope;
}

function isConfirmed({ yes, force }: SaveInput): boolean {
  return yes === true || force === true;
}

/** Whether nothing but the session's working folder speaks for the project. */
function isGuess({ scope }: OpenSession, input: SaveInput): boolean {
  return !scope.from_edits && input.project === undefined && !isConfirmed(input);
}

/** Asks which project is meant, when the guess is a folder of repositories. */
export async function umbrellaQuestion(
  ports: Pick<Ports, "files">,
  open: OpenSession,
  input: SaveInput,
): Promise<SaveQuestion | undefined> {
  const projects = isGuess(open, input) && !open.isBoundary ? await repositoriesIn(ports, open.root) : [];
  return projects.length > 0 ? { code: "no-edits", root: open.root, isBoundary: false, projects } : undefined;
}

/** A project that has no modules takes any name, for a handoff per line of work. */
export function namedModule({ modules, scope }: OpenSession, given: string): string | null {
  if (given === WHOLE_PROJECT) return null;
  const found = findModule(modules, given)?.name;
  if (found !== undefined) return found;
  if (scope.multi && modules.length > 0)
    throw new HandoffError({ code: "unknown-module", module: given, modules: scope.modules });
  return oneLine(given) || null;
}

function withModule(scope: Scope, module: string | null): Scope {
  return { ...scope, module, module_ambiguous: false, handoff_path: handoffPathFor(scope.project_root, module) };
}

async function repositoriesIn({ files }: Pick<Ports, "files">, folder: string): Promise<string[]> {
  const children = (await files.list(folder)).filter(({ kind, name }) => kind === "folder" && !name.startsWith("."));
  const paths = children.map(({ name }) => join(folder, name)).sort();
  const gits = await Promise.all(paths.map((path) => orNothing(files.stat(join(path, ".git")))));
  return paths.filter((_, index) => gits[index]).slice(0, MOST_PROJECTS_OFFERED);
}

/** Asks which module a monorepo's handoff is for, unless the edits say. `confirmed` accepts none, but settles no tie. */
export function moduleQuestion(scope: Scope, confirmed: boolean): SaveQuestion | undefined {
  const root = scope.project_root;
  if (scope.module_ambiguous) {
    return { code: "module", reason: "tie", root, modules: leaders(Object.entries(scope.edits_by_module)).sort() };
  }
  const isOpen = scope.multi && scope.module === null && scope.modules.length > 0;
  return isOpen && !confirmed ? { code: "module", reason: "none", root, modules: scope.modules } : undefined;
}

/** Another session's file at the place where a save is about to write. */
export interface Occupant {
  readonly path: string;
  readonly handoff?: Handoff;
  readonly ageMs: number;
  /** The branch that it was saved on, and the one that the project is on now. */
  readonly branches: { readonly saved?: string | null; readonly current: string | null };
  /** What the saving session resumed. */
  readonly resumed?: "this" | "another";
}

export function overwriteQuestion({ path, handoff, ageMs, branches, resumed }: Occupant): SaveQuestion | undefined {
  if (handoff?.format !== "prd") return { code: "other-format", path, format: handoff?.format };
  if (resumed === "this") return undefined;
  if (ageMs < RECENT_MS) return { code: "overwrite", reason: "recent", path };
  if (branches.saved && branches.current && branches.saved !== branches.current) {
    return { code: "overwrite", reason: "branch", path, branch: branches.saved };
  }
  return resumed === "another" ? { code: "overwrite", reason: "other-work", path } : undefined;
}
