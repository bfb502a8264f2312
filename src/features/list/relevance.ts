import { join } from "node:path";
import { createPathResolver, inModule, originOf, readingsOf } from "../../handoff/cited-files";
import { type PlacedHandoff, readManifestOf, repositoryAt } from "../../handoff/saved-state";
import { orNothing } from "../../platform/errors";
import { isInside, portableRelative, samePath } from "../../platform/paths";
import { isBookkeeping } from "../../project/handoff-names";
import { createBoundaryFinder } from "../../project/root";
import { redact } from "../../secrets/redact";
import { repositoryKey } from "../batons/repository";
import type { Ports } from "../ports";
import type { Reason } from "./reason";

/** Asking git costs three processes a repository, so only those with the latest signs of work are asked. */
const ASKED_REPOSITORIES = 6;
/** How many of a project's cited files are looked at for such a sign. */
const PROBED_FILES = 12;
const NAMED_FILES = 3;

interface Contender extends PlacedHandoff {
  readonly module: string | null;
  readonly savedAt: string;
}

type RelevancePorts = Pick<Ports, "files" | "git" | "environment">;

/** For each handoff's path, what ties it to the work in hand: the folder, uncommitted files and the branch. */
export async function readRelevance(
  ports: RelevancePorts,
  contenders: readonly Contender[],
  folders: readonly string[],
): Promise<Map<string, Reason[]>> {
  const reasons = new Map(
    contenders.map((one): [string, Reason[]] => [one.path, isHere(one, folders) ? [{ code: "this-folder" }] : []]),
  );
  const roots = [...new Set(contenders.map(({ projectRoot }) => projectRoot))];
  const projects = roots.map((root) => ({
    root,
    members: contenders.filter(({ projectRoot }) => projectRoot === root),
  }));

  const ask = async ({ root, members }: Project): Promise<void> => {
    const repository = await repositoryAt(ports, root);
    if (!repository) return;
    const changed = (await ports.git.uncommitted(root)).map(({ path }) => path).filter((path) => !isBookkeeping(path));
    for (const member of members) {
      const snapshot = (await readManifestOf(ports, member))?.snapshot;
      const branch = member.handoff.header.branch ?? snapshot?.branch;
      const files = filesOf(member, changed);
      const own = reasons.get(member.path) ?? [];
      if (files.length > 0)
        own.push({ code: "changed-files", files: files.slice(0, NAMED_FILES).map(redact), count: files.length });
      if (branch && repository.branch)
        own.push({ code: branch === repository.branch ? "same-branch" : "other-branch", branch: redact(branch) });
    }
  };
  const elsewhere = await otherWorktrees(ports, roots, folders);
  for (const { path, projectRoot } of contenders)
    if (elsewhere.includes(projectRoot)) reasons.set(path, [{ code: "other-worktree" }]);
  const here = projects.filter(({ root }) => !elsewhere.includes(root));
  await Promise.all((await mostActive(ports, here)).map(ask));
  return reasons;
}

/** The roots that are working trees of a repository that one of the folders is in, but not that folder's own. */
async function otherWorktrees(
  ports: RelevancePorts,
  roots: readonly string[],
  folders: readonly string[],
): Promise<string[]> {
  const own = (await Promise.all(folders.map(createBoundaryFinder(ports)))).filter((root) => root !== undefined);
  const others = roots.filter((root) => !own.some((ownRoot) => samePath(ownRoot, root)));
  const keysOf = (trees: readonly string[]): Promise<string[]> =>
    Promise.all(trees.map((root) => repositoryKey(ports, root)));
  const [ownKeys, otherKeys] = await Promise.all([keysOf(own), keysOf(others)]);
  return others.filter((_, index) => ownKeys.includes(otherKeys[index] ?? ""));
}

interface Project {
  readonly root: string;
  readonly members: readonly Contender[];
}

async function mostActive({ files }: RelevancePorts, projects: readonly Project[]): Promise<readonly Project[]> {
  if (projects.length <= ASKED_REPOSITORIES) return projects;
  const lastSign = async ({ root, members }: Project): Promise<number> => {
    const cited = members.flatMap(({ handoff, path }) =>
      handoff.paths
        .slice(-PROBED_FILES)
        .flatMap((one) => readingsOf(one.path, originOf(handoff, path, root)).slice(0, 1)),
    );
    const probed = [".git/HEAD", ".git/index", ...[...new Set(cited)].slice(0, PROBED_FILES)];
    const infos = await Promise.all(probed.map((path) => orNothing(files.stat(join(root, path)))));
    return Math.max(
      ...infos.map((info) => info?.modifiedMs ?? 0),
      ...members.map(({ savedAt }) => Date.parse(savedAt)),
    );
  };
  const signs = await Promise.all(projects.map(async (project) => ({ project, time: await lastSign(project) })));
  return signs
    .sort((a, b) => b.time - a.time)
    .slice(0, ASKED_REPOSITORIES)
    .map(({ project }) => project);
}

/** Whether one of the folders is a part of the project, and the part that the handoff is about. */
function isHere({ path, projectRoot, module }: Contender, folders: readonly string[]): boolean {
  return folders.some(
    (folder) =>
      isInside(projectRoot, folder) &&
      !samePath(projectRoot, folder) &&
      (isInside(folder, path) || inModule(`${portableRelative(projectRoot, folder)}/`, module)),
  );
}

function filesOf({ handoff, path, projectRoot, module }: Contender, changed: readonly string[]): string[] {
  const resolve = createPathResolver(changed, originOf(handoff, path, projectRoot));
  const cited = new Set(handoff.paths.map((one) => resolve(one.path)));
  return changed.filter((file) => cited.has(file) || inModule(file, module));
}
