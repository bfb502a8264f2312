import { join } from "node:path";
import type { Scope } from "../../log/manifest";
import { HandoffError } from "../../platform/errors";
import { oneLine } from "../../platform/text";
import { findModule, WHOLE_PROJECT } from "../../project/modules";
import { handoffPathFor } from "../../project/paths";
import type { OpenSession } from "../extract/extract";
import type { Ports } from "../ports";
import type { SaveInput } from "./input";
import { moduleQuestion, type SaveQuestion } from "./questions";

const MOST_PROJECTS_OFFERED = 50;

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
  const gits = await Promise.all(paths.map((path) => files.stat(join(path, ".git")).catch(() => undefined)));
  return paths.filter((_, index) => gits[index]).slice(0, MOST_PROJECTS_OFFERED);
}
