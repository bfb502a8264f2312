import { createPathResolver, originOf, type PathOrigin, pathsIn, readingsOf } from "../../handoff/cited-files";
import { type PlacedHandoff, readSavedState, type SavedState } from "../../handoff/saved-state";
import { samePath } from "../../platform/paths";
import { isBookkeeping } from "../../project/handoff-names";
import type { Ports } from "../ports";
import { isNewerThanSave, isWhereItWasSaved, readChangedFiles, statInside } from "./changed-files";
import { type Drift, type FileDrift, isGone } from "./drift";
import { type TrackedStep, trackedSteps } from "./open-steps";
import { stepStatus, type StepVerdict } from "./step-status";

const LISTED_COMMITS = 20;
const LISTED_FILES = 200;
/** Per folder that a step names. */
const LISTED_NEARBY = 10;
/** How many distinct cited paths are looked up. */
const CITED_LIMIT = 2000;

export interface VerifiedStep extends StepVerdict {
  readonly step: TrackedStep;
  /** The files and folders that it names and that exist or existed, from the root. */
  readonly files: readonly string[];
}

export interface Verification {
  readonly drift: Drift;
  /** The open steps, in order. */
  readonly steps: readonly VerifiedStep[];
}

type VerifyPorts = Pick<Ports, "files" | "git" | "now">;

/** A cited path as it was found in the project, and what has happened to it since the save. */
interface CitedFile {
  readonly path: string;
  readonly own: readonly FileDrift[];
  readonly nearby: readonly FileDrift[];
}

/** Compares a handoff with the project as it is now. Writes nothing. */
export async function verifyHandoff(ports: VerifyPorts, placed: PlacedHandoff): Promise<Verification> {
  const { handoff, projectRoot } = placed;
  const saved = await readSavedState(ports, placed);
  const changes = (await readChangedFiles(ports, projectRoot, saved)).filter(({ path }) => !isBookkeeping(path));
  const tracked = trackedSteps(handoff);
  const cited = await readCitedFiles(ports, placed, saved, changes);

  const steps = tracked
    .filter(({ done }) => !done)
    .map((step): VerifiedStep => {
      const found = pathsIn(handoff, step.span).flatMap(({ path }) => cited.get(path) ?? []);
      const own = distinct(found.flatMap((file) => file.own));
      const nearby = distinct(found.flatMap((file) => file.nearby)).filter((file) => !own.includes(file));
      return { step, files: [...new Set(found.map(({ path }) => path))], ...stepStatus(handoff, step, own, nearby) };
    });

  // What the handoff names comes first, so that a cut list still has it.
  const files = distinct([...[...cited.values()].flatMap(({ own }) => own), ...changes]);
  return { drift: await describeDrift(ports, placed, saved, files), steps };
}

function distinct(files: readonly FileDrift[]): FileDrift[] {
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

async function readCitedFiles(
  ports: VerifyPorts,
  { path, projectRoot: root, handoff }: PlacedHandoff,
  saved: SavedState,
  changes: readonly FileDrift[],
): Promise<Map<string, CitedFile>> {
  const inSteps = handoff.steps.flatMap(({ span }) => pathsIn(handoff, span));
  const written = [...new Set([...inSteps, ...handoff.paths].map((cited) => cited.path))].slice(0, CITED_LIMIT);
  const commit = saved.base ?? saved.repository?.commit;
  const tracked = commit && written.length > 0 ? await ports.git.filesAt(root, commit) : [];
  const known = new Set([...tracked, ...Object.keys(saved.hashes), ...changes.map((file) => file.path)]);
  const origin = originOf(handoff, path, root);
  const resolve = createPathResolver(known, origin);
  const byPath = new Map(
    changes.flatMap(
      (file) =>
        [
          [file.to ?? file.path, file],
          [file.path, file],
        ] as const,
    ),
  );
  const historyFallsShort =
    saved.caveats.some((caveat) => caveat !== "diverged" && caveat !== "snapshot-cut") && isWhereItWasSaved(saved);

  const follow = async (cited: string): Promise<CitedFile | undefined> => {
    // Where a path has two readings, the one that changed is the one to warn of.
    const readings = [await findOnDisk(ports, root, cited, origin), resolve(cited)].filter((one) => one !== undefined);
    const path = readings.find((reading) => byPath.has(reading)) ?? readings[0];
    if (path === undefined || isBookkeeping(path)) return undefined;
    const change = byPath.get(path);
    if (change) return { path, own: [change.path === path ? change : { path, change: "added" }], nearby: [] };
    if (Object.hasOwn(saved.hashes, path) || (known.has(path) && !historyFallsShort))
      return { path, own: [], nearby: [] };
    if (await isNewerThanSave(ports, root, path, saved))
      return { path, own: [{ path, change: "modified" }], nearby: [] };
    const below = changes.filter((file) => file.path.startsWith(`${path}/`)).slice(0, LISTED_NEARBY);
    const folderIsGone = below.some(isGone) && !(await statInside(ports, root, path));
    return folderIsGone ? { path, own: below, nearby: [] } : { path, own: [], nearby: below };
  };
  const entries = await Promise.all(written.map(async (cited) => [cited, await follow(cited)] as const));
  return new Map(entries.flatMap(([cited, file]) => (file ? [[cited, file]] : [])));
}

async function findOnDisk(
  ports: VerifyPorts,
  root: string,
  cited: string,
  origin: PathOrigin,
): Promise<string | undefined> {
  for (const reading of readingsOf(cited, origin)) if (await statInside(ports, root, reading)) return reading;
  return undefined;
}

async function describeDrift(
  { git, files: disk }: VerifyPorts,
  { path, projectRoot, handoff }: PlacedHandoff,
  { basis, time, branch, base, ahead, repository, caveats }: SavedState,
  files: readonly FileDrift[],
): Promise<Drift> {
  const current = repository?.branch ?? null;
  const commits = base && ahead > 0 ? await git.log(projectRoot, { after: base, limit: LISTED_COMMITS }) : [];
  const [, savedRoot] = originOf(handoff, path, projectRoot).roots;
  const hasMoved =
    savedRoot !== undefined &&
    !samePath(savedRoot, projectRoot) &&
    !samePath(savedRoot, await disk.realPath(projectRoot));
  return {
    basis,
    since: new Date(time).toISOString(),
    branch: { saved: branch, current, changed: repository !== undefined && branch !== undefined && branch !== current },
    base,
    head: repository?.commit ?? undefined,
    commits,
    commitCount: ahead,
    files: files.slice(0, LISTED_FILES),
    fileCount: files.length,
    caveats,
    movedFrom: hasMoved ? savedRoot : undefined,
  };
}
