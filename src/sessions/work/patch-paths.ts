const FILE_HEADER = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/** The files that a patch in the `apply_patch` format touches, as it spells them. */
export function patchPaths(patch: string): string[] {
  return [...patch.matchAll(FILE_HEADER)].map(([, path = ""]) => path.trim());
}
