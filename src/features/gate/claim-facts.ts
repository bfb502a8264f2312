import { join } from "node:path";
import { isProjectPath } from "../../handoff/cited-files";
import type { PlacedHandoff } from "../../handoff/saved-state";
import type { Manifest } from "../../log/manifest";
import { orNothing } from "../../platform/errors";
import type { Ports } from "../ports";
import { claimsOf } from "./claims";
import type { GateContext } from "./context";

const MOST_ASKED = 20;

/** Asks the repository about what a handoff claims. A clone that lacks the commit of the save proves nothing. */
export async function readClaimFacts(
  { git, files }: Pick<Ports, "git" | "files">,
  { handoff, projectRoot: root }: Omit<PlacedHandoff, "manifest">,
  { work, snapshot }: Manifest,
): Promise<Pick<GateContext, "absent" | "nothingCommitted">> {
  const claims = claimsOf(handoff)
    .filter((claim) => claim.kind !== "passes")
    .slice(0, MOST_ASKED);
  const saved = snapshot?.commit;
  const distance = claims.length > 0 && saved ? await git.distance(root, saved) : undefined;
  if (!distance || !saved || !work) return {};

  const uncommitted = (await git.uncommitted(root)).map(({ path }) => path);
  const edited = work.files.flatMap(({ path, edited: isEdited }) => (isEdited ? path : []));
  const known = claims.some(({ kind }) => kind === "file")
    ? [...edited, ...uncommitted, ...(await git.filesAt(root, saved))]
    : [];
  const absent: string[] = [];
  for (const { kind, name } of claims) {
    if (name === undefined) continue;
    const isThere =
      kind === "commit"
        ? await git.distance(root, name)
        : !isProjectPath(name) ||
          known.some((path) => `/${path}`.endsWith(`/${name}`)) ||
          (await orNothing(files.stat(join(root, name))));
    if (!isThere) absent.push(name);
  }
  const madeNone = distance.ahead === 0 && work.commits.every(({ state }) => state !== "made");
  return {
    absent,
    nothingCommitted: madeNone && edited.length > 0 && edited.every((path) => uncommitted.includes(path)),
  };
}
