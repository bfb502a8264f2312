import type { Handoff, HandoffFormat } from "../../handoff/handoff";
import type { Scope } from "../../log/manifest";
import { leaders } from "../../platform/collections";

const RECENT_MS = 5 * 60_000;

/** What a save must be told before it writes. */
export type SaveQuestion =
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
