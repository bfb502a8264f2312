import type { Baton } from "../../../features/batons/baton";
import { isBatonOf } from "../../../features/batons/batons";
import type { Verdict } from "../../../features/gate/verdict";
import type { Version } from "../../../features/history/history";
import type { ListedHandoff } from "../../../features/list/list";
import type { Rule } from "../../../features/memory/rules";
import type { SuggestedRule } from "../../../features/memory/suggest-rules";
import { isInside } from "../../../platform/paths";
import type { SessionSummary } from "../../../sessions/session";
import { logError } from "../report-error";
import type { Services } from "../services";
import type { DiskChange } from "../workspace/workspace-index";
import { Lookups } from "./lookups";

/** All that the tree shows: the index at once, and the slower details as they are read in the background. */
export class TreeData {
  private readonly verdicts: Lookups<Verdict>;
  private readonly histories: Lookups<readonly Version[]>;
  private readonly batonLists: Lookups<readonly Baton[]>;
  private readonly batonRoots: Lookups<readonly string[]>;
  private readonly ruleLists: Lookups<readonly Rule[]>;
  private readonly suggestions: Lookups<readonly SuggestedRule[]>;
  private readonly unsavedCounts: Lookups<number>;

  constructor(
    private readonly services: Services,
    private readonly onChange: () => void,
  ) {
    const { background, index } = services;
    const leaveUnknown = (error: unknown): undefined => {
      logError(services, error);
      return undefined;
    };
    const lookups = <Value>(read: (key: string) => Promise<Value>): Lookups<Value> =>
      new Lookups((key) => index.filled().then(() => read(key).catch(leaveUnknown)), onChange);
    this.verdicts = lookups((path) => background.run("readVerdict", path));
    this.histories = lookups((handoffPath) => background.run("listVersions", { handoffPath }));
    this.batonLists = lookups((cwd) => background.run("listBatons", { cwd, all: true }));
    this.batonRoots = lookups(() => background.run("batonProjects", index.folders));
    this.ruleLists = lookups((root) => background.run("rulesInForce", root));
    this.suggestions = lookups(async (root) => (await background.run("projectRules", root)).suggested);
    this.unsavedCounts = lookups((transcript) => background.run("countUnsaved", transcript));
  }

  get now(): Date {
    return this.services.ports.now();
  }

  get folders(): readonly string[] {
    return this.services.index.folders;
  }

  get handoffs(): readonly ListedHandoff[] {
    return this.services.index.handoffs;
  }

  get sessions(): readonly SessionSummary[] {
    return this.services.index.sessions;
  }

  /** Of the text in the editor where the handoff is open, else of the file. */
  verdict(path: string): Verdict | undefined {
    return this.services.gate.known(path)?.verdict ?? this.verdicts.get(path);
  }

  versions(path: string): readonly Version[] {
    return this.histories.get(path) ?? [];
  }

  /** The projects that have a handoff, and then those that may have only batons. */
  get projects(): readonly string[] {
    const withBatons = this.batonRoots.get(this.folders.join("\n")) ?? [];
    return [...new Set([...this.handoffs.map(({ projectRoot }) => projectRoot), ...withBatons])];
  }

  batons(projectRoot: string): readonly Baton[] {
    const { projects } = this;
    return (this.batonLists.get(projectRoot) ?? []).filter((baton) => isBatonOf(baton, projectRoot, projects));
  }

  rules(projectRoot: string): readonly Rule[] {
    return this.ruleLists.get(projectRoot) ?? [];
  }

  suggestedRules(projectRoot: string): readonly SuggestedRule[] {
    return this.suggestions.get(projectRoot, String(this.sessions.length)) ?? [];
  }

  unsaved({ path, updated, bytes }: SessionSummary): number | undefined {
    return this.unsavedCounts.get(path, `${updated} ${bytes}`);
  }

  /** Marks as out of date whatever a change on disk may bear on. */
  noteChange({ kind, path }: DiskChange): void {
    if (kind === "transcript") return;
    this.batonLists.invalidate();
    this.batonRoots.invalidate();
    if (kind === "project") {
      const touched = this.handoffs.filter(
        ({ projectRoot }) => isInside(projectRoot, path) || isInside(path, projectRoot),
      );
      const isTouched = (handoff: string): boolean => touched.some((it) => it.path === handoff) || handoff === path;
      this.verdicts.invalidate(isTouched);
      this.histories.invalidate(isTouched);
      for (const lookups of [this.ruleLists, this.suggestions, this.unsavedCounts]) lookups.invalidate();
    }
    this.onChange();
  }
}
