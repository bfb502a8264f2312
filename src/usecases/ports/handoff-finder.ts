import type { Work } from "./work";

export interface FoundHandoff {
  readonly path: string;
  /** The searched folder that holds it. */
  readonly folder: string;
}

/** Finds handoff files by name. */
export interface HandoffFinder {
  /**
   * Searches the folders and all below them, hidden and git-ignored files included. Each file is given once.
   * Folders that cannot be read are passed over, and no link is followed out of a searched folder.
   */
  find(folders: readonly string[], work?: Work): Promise<FoundHandoff[]>;
}
