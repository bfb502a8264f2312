import { readPublishedManifest } from "../log/log-store";
import type { Manifest, Snapshot } from "../log/manifest";
import type { System } from "../platform/environment";
import { portableRelative, samePath } from "../platform/paths";
import type { Commit, Git, Repository } from "../project/git";
import { findDate } from "./freeform/dates";
import type { Basis, Caveat, Handoff } from "./handoff";

/** A snapshot this much newer than the handoff's own date belongs to a later save of the same session. */
const LATER_SAVE_MS = 10 * 60_000;
/** A handoff is written first, and committed with the work that it describes soon after. */
const COMMITTED_WITHIN_MS = 60 * 60_000;

export interface PlacedHandoff {
  readonly path: string;
  readonly projectRoot: string;
  readonly handoff: Handoff;
  /** Read from beside the handoff when not given. */
  readonly manifest?: Manifest;
}

/** The project as it was when a handoff was saved, as far as that can be known. */
export interface SavedState {
  readonly basis: Basis;
  /** In milliseconds. */
  readonly time: number;
  /** When the handoff's file was last written. */
  readonly fileTime: number;
  readonly branch?: string;
  /** The commit of the save, or the nearest that this clone has. */
  readonly base?: string;
  /** How many commits came after `base`. */
  readonly ahead: number;
  readonly hashes: Snapshot["files"];
  readonly repository?: Repository;
  readonly caveats: readonly Caveat[];
}

type SavedStatePorts = Pick<System, "files" | "now"> & { readonly git: Git };

/** The manifest of the handoff's session, without reading its LOG. */
export async function readManifestOf(
  ports: Pick<System, "files">,
  placed: PlacedHandoff,
): Promise<Manifest | undefined> {
  const { session } = placed.handoff.header;
  if (placed.manifest || !session) return placed.manifest;
  return readPublishedManifest(ports, { handoffPath: placed.path, projectRoot: placed.projectRoot, session });
}

/** The manifest's snapshot, if it was taken for this handoff. */
function snapshotOf(handoff: Handoff, manifest: Manifest | undefined): Snapshot | undefined {
  const taken = Date.parse(manifest?.snapshot?.taken ?? "");
  const stated = readStatedTime(handoff.header.date);
  // A session has one manifest, which its briefs and its handoffs for other modules share.
  const isShared = handoff.format === "brief" || (manifest?.scope?.module ?? undefined) !== handoff.header.module;
  const isLater = isShared && stated?.zoned && taken > stated.to + LATER_SAVE_MS;
  return Number.isNaN(taken) || isLater ? undefined : manifest?.snapshot;
}

/** The repository whose top is the project's root. One further up, such as a dotfiles repository, is not the project's. */
export async function repositoryAt(
  { files, git }: Omit<SavedStatePorts, "now">,
  root: string,
): Promise<Repository | undefined> {
  const repository = await git.repository(root);
  return repository && samePath(repository.root, await files.realPath(root)) ? repository : undefined;
}

export async function readSavedState(ports: SavedStatePorts, placed: PlacedHandoff): Promise<SavedState> {
  const { path, projectRoot, handoff } = placed;
  const [repository, manifest, info] = await Promise.all([
    repositoryAt(ports, projectRoot),
    readManifestOf(ports, placed),
    ports.files.stat(path),
  ]);
  const snapshot = snapshotOf(handoff, manifest);
  const fileTime = info?.modifiedMs ?? ports.now().getTime();
  const moment: Moment = snapshot
    ? { basis: "snapshot", time: Date.parse(snapshot.taken), commit: snapshot.commit }
    : momentWithoutSnapshot(handoff, fileTime, repository && (await commitOfHandoff(ports, placed)), ports.now());
  const history = repository
    ? await placeInHistory(ports, repository, moment)
    : { ahead: 0, caveats: ["no-git"] as const };
  const branch = snapshot?.branch ?? handoff.header.branch;
  return {
    basis: moment.basis,
    time: moment.time,
    fileTime,
    branch,
    hashes: snapshot?.files ?? {},
    repository,
    ...history,
    caveats: [...history.caveats, ...(snapshot?.cut ? ["snapshot-cut" as const] : [])],
  };
}

interface Moment {
  readonly basis: Basis;
  readonly time: number;
  /** Null when there is known to have been none. */
  readonly commit?: string | null;
  /** A later time to compare from when the history starts after `time`. */
  readonly laterTime?: number;
}

/** The commit that holds the handoff as it is now, if one does. */
async function commitOfHandoff(
  { git }: SavedStatePorts,
  { path, projectRoot, handoff }: PlacedHandoff,
): Promise<Commit | undefined> {
  const name = portableRelative(projectRoot, path);
  const [[commit], committed] = await Promise.all([
    git.log(projectRoot, { path: name, limit: 1 }),
    git.show(projectRoot, "HEAD", name),
  ]);
  const plain = (text: string): string => text.replace(/^\ufeff|\r/g, "");
  return committed !== undefined && plain(committed) === plain(handoff.text) ? commit : undefined;
}

function momentWithoutSnapshot(handoff: Handoff, fileTime: number, commit: Commit | undefined, now: Date): Moment {
  const stated = readStatedTime(handoff.header.date);
  const commitTime = Date.parse(commit?.date ?? "");
  const time = stated && momentOf(stated, [commitTime, fileTime], now.getTime());
  if (stated && time !== undefined) {
    const isSameSave = commitTime >= stated.from && commitTime <= stated.to + COMMITTED_WITHIN_MS;
    return {
      basis: "stated-date",
      time,
      commit: isSameSave ? commit?.id : undefined,
      laterTime: commit ? commitTime : fileTime,
    };
  }
  return commit
    ? { basis: "last-commit", time: commitTime, commit: commit.id }
    : { basis: "file-time", time: fileTime };
}

async function placeInHistory(
  { git }: SavedStatePorts,
  { root, commit: head }: Repository,
  { time, commit, laterTime }: Moment,
): Promise<Pick<SavedState, "base" | "ahead" | "caveats">> {
  if (!head) return { ahead: 0, caveats: commit ? ["commit-missing"] : [] };
  const exact = commit ? await git.distance(root, commit) : undefined;
  if (commit && exact) return { base: commit, ahead: exact.ahead, caveats: exact.behind > 0 ? ["diverged"] : [] };

  const lastBefore = async (ms: number | undefined): Promise<string | undefined> =>
    ms === undefined ? undefined : (await git.log(root, { until: new Date(ms).toISOString(), limit: 1 }))[0]?.id;
  const before = commit === null ? undefined : await lastBefore(time);
  const base = before ?? (await lastBefore(laterTime));
  return {
    base,
    ahead: (base === undefined ? undefined : await git.distance(root, base))?.ahead ?? 0,
    caveats: [...(commit ? ["commit-missing" as const] : []), ...(before ? [] : ["history-cut" as const])],
  };
}

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** The stretch of time that a stated date stands for: a minute, or a whole day. In milliseconds. */
export interface StatedTime {
  readonly from: number;
  readonly to: number;
  /** Whether it names its time zone. Otherwise it is read in this machine's. */
  readonly zoned: boolean;
}

export function readStatedTime(text: string | undefined): StatedTime | undefined {
  const [day, time, zone] = findDate(text ?? "")?.split(" ") ?? [];
  if (!day) return undefined;
  const from = Date.parse(`${day}T${time ?? "00:00"}${zone ?? ""}`);
  return Number.isNaN(from)
    ? undefined
    : { from, to: from + (time ? MINUTE_MS : DAY_MS) - 1, zoned: zone !== undefined };
}

/**
 * The moment of a stated date. One of `witnesses`, such as the file's own time, gives it exactly if it falls within
 * the date. Undefined when the date is yet to come, as it is then a mistake or a deadline.
 */
export function momentOf(stated: StatedTime, witnesses: readonly number[], now: number): number | undefined {
  if (stated.from > now) return undefined;
  return (
    witnesses.find((time) => time >= stated.from && time <= stated.to) ?? (stated.to <= now ? stated.to : stated.from)
  );
}
