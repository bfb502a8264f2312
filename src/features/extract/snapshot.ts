import { basename, dirname, join } from "node:path";
import type { Snapshot } from "../../log/manifest";
import { mapInBatches, remember } from "../../platform/collections";
import { orNothing } from "../../platform/errors";
import { hashContent } from "../../platform/hash";
import { portableRelative } from "../../platform/paths";
import type { ChangedFile } from "../../project/git";
import { findSecrets } from "../../secrets/redact";
import type { Ports } from "../ports";

const LARGEST_FILE_BYTES = 32 * 2 ** 20;
/** A folder of dependencies that nobody ignored must not make a save slow. Edited and tracked files come first. */
const MOST_FILES = 2000;
const READS_AT_ONCE = 16;

/** The project now. Without git, only the edited files are known. */
export interface ProjectState {
  readonly snapshot: Snapshot;
  /** Without Handoff's own files. */
  readonly uncommitted: readonly ChangedFile[];
}

/** `edits` are absolute paths. */
export async function readProjectState(
  ports: Pick<Ports, "files" | "git" | "now">,
  root: string,
  edits: readonly string[],
): Promise<ProjectState> {
  const [found, changed] = await Promise.all([ports.git.repository(root), ports.git.uncommitted(root)]);
  // Git also answers for a dotfiles repository above the project.
  const isOwn = found !== undefined && (await ports.files.contains(root, found.root));
  const repository = isOwn ? found : undefined;
  const uncommitted = isOwn
    ? changed.filter(({ path }) => !/^\.claude\/(?:HANDOFF|ata\/|handoffs\/|batons\/)/.test(path))
    : [];
  const paths = new Set([
    ...edits.map((path) => portableRelative(root, path)),
    ...uncommitted.flatMap(({ path, from, change }) => (change === "untracked" ? [] : from ? [path, from] : [path])),
    ...uncommitted.map(({ path }) => path),
  ]);
  // A redacted name would match no file, and the file would count as gone.
  const named = [...paths].filter((path) => findSecrets(path).length === 0 && !path.includes("[REDACTED:"));
  const snapshot: Snapshot = {
    taken: ports.now().toISOString(),
    branch: repository?.branch ?? null,
    commit: repository?.commit ?? null,
    files: await hashFiles(ports, root, named.slice(0, MOST_FILES).sort()),
    ...(named.length > MOST_FILES && { cut: true }),
  };
  return { snapshot, uncommitted };
}

/** Leaves out what is no file of the project, too large or unreadable. */
async function hashFiles(
  { files }: Pick<Ports, "files">,
  root: string,
  paths: readonly string[],
): Promise<Snapshot["files"]> {
  // One look at each folder spares following the links of every file in it.
  const kindsIn = remember(async (folder) =>
    (await files.contains(root, folder))
      ? new Map((await files.list(folder)).map(({ name, kind }) => [name, kind]))
      : undefined,
  );
  const hashOf = async (name: string): Promise<[string, string | null][]> => {
    const path = join(root, name);
    const kinds = await kindsIn(dirname(path));
    if (!kinds || (kinds.get(basename(path)) === "link" && !(await files.contains(root, path)))) return [];
    // A folder that is empty or gone has no file to look for.
    const bytes = kinds.size > 0 ? await files.readBytes(path, LARGEST_FILE_BYTES) : undefined;
    return [[name, bytes ? hashContent(bytes) : null]];
  };
  const hashes = await mapInBatches(paths, READS_AT_ONCE, async (path) => (await orNothing(hashOf(path))) ?? []);
  return Object.fromEntries(hashes.flat());
}
