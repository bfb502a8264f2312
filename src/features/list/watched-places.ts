import { isInside } from "../../platform/paths";
import { findProjectRoot } from "../../project/root";
import { ledgerPath } from "../batons/repository";
import type { Ports } from "../ports";

export interface WatchedPlaces {
  readonly transcriptFolders: readonly string[];
  /** Project roots that lie above one of the folders. */
  readonly rootsAbove: readonly string[];
  readonly batonLedger: string;
}

/** What lies outside the folders and bears on their handoffs, sessions and batons. */
export async function findWatchedPlaces(
  ports: Pick<Ports, "files" | "environment" | "sessions">,
  folders: readonly string[],
): Promise<WatchedPlaces> {
  const roots = await Promise.all(folders.map((folder) => findProjectRoot(ports, folder)));
  return {
    transcriptFolders: ports.sessions.folders().map(({ path }) => path),
    rootsAbove: [...new Set(roots)].filter((root) => !folders.some((folder) => isInside(folder, root))),
    batonLedger: ledgerPath(ports),
  };
}
