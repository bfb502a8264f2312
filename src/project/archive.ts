import { basename, dirname, extname, join } from "node:path";
import type { System } from "../platform/environment";
import { HandoffError } from "../platform/errors";
import { hashContent } from "../platform/hash";
import { isInside, portableRelative } from "../platform/paths";
import { slug } from "../platform/text";
import { ataFolder, historyFolder, settingsPath } from "./paths";

type AtaPorts = Pick<System, "files" | "now">;

const STAMP = /^(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d\.\d{3}Z)\.([0-9a-f]{8})\.\w+$/;

/** Whoever writes a project's handoffs, LOGs or index holds this. */
export function withProjectLock<T>({ files }: Pick<System, "files">, root: string, work: () => Promise<T>): Promise<T> {
  return files.withLock(ataFolder(root), work);
}

/**
 * Call before writing within `ata/`. Keeps a new one out of git, before anything private is in it. One that is in use
 * is left as its owner set it.
 */
export async function prepareAta(ports: Pick<System, "files">, root: string): Promise<void> {
  const path = ataFolder(root);
  if (!(await ports.files.contains(root, path))) throw new HandoffError({ code: "outside-project", path, root });
  const entries = await ports.files.list(path);
  const isInUse = entries.some(({ name }) => !name.endsWith(".tmp"));
  if (isInUse || (await wantsLogsInGit(ports, root))) return;
  await ports.files.write(join(path, ".gitignore"), "*\n", { within: root });
}

async function wantsLogsInGit(ports: Pick<System, "files">, root: string): Promise<boolean> {
  // Most projects have no settings, whose schema is slow to load.
  if (!(await ports.files.stat(settingsPath(root)))) return false;
  const { readSettings } = await import("./settings");
  return !(await readSettings(ports, root)).ignoreLogs;
}

/** A copy in `ata/history/` of a file that was replaced. */
export interface ArchivedFile {
  readonly path: string;
  /** ISO time. */
  readonly replacedAt: string;
  readonly hash: string;
}

/** What the archive calls a file, without its extension. One from outside `.claude` is told apart by its folder. */
function archiveStem(root: string, path: string): string {
  const folder = portableRelative(root, dirname(path));
  const stem = basename(path, extname(path));
  return /^\.claude(?:\/ata)?$/.test(folder) ? stem : `${slug(folder).slice(-40) || "root"}~${stem}`;
}

/** Where the last good copy of a handoff is kept. It is not among its versions. */
export function lastCopyPath(root: string, path: string): string {
  return join(ataFolder(root), `last-${archiveStem(root, path)}.txt`);
}

/** The archived versions of a file, newest first. */
export async function listVersionsOf(
  { files }: Pick<System, "files">,
  root: string,
  path: string,
): Promise<ArchivedFile[]> {
  const folder = historyFolder(root);
  const start = `${archiveStem(root, path)}.`;
  const entries = (await files.contains(root, folder)) ? await files.list(folder) : [];
  const versions = entries.flatMap(({ name, kind }) => {
    const stamp = kind === "file" && name.startsWith(start) ? STAMP.exec(name.slice(start.length)) : null;
    const [, hour, minute, second, hash] = stamp ?? [];
    return hash ? { path: join(folder, name), replacedAt: [hour, minute, second].join(":"), hash } : [];
  });
  return versions.sort((a, b) => b.replacedAt.localeCompare(a.replacedAt));
}

/**
 * Copies a file, byte for byte, into the project's history, and returns the copy. Undefined when there is no file.
 * A save that is tried again does not archive the same content twice in a row.
 */
export async function archive(ports: AtaPorts, root: string, path: string): Promise<string | undefined> {
  if (isInside(historyFolder(root), path)) return path;
  const bytes = (await ports.files.contains(root, path)) ? await ports.files.readBytes(path) : undefined;
  if (!bytes) return undefined;
  const hash = hashContent(bytes).slice(0, 8);
  const [last] = await listVersionsOf(ports, root, path);
  if (last?.hash === hash) return last.path;
  // Never before the last one, so that the order holds when the clock stands still or goes back.
  const time = new Date(Math.max(ports.now().getTime(), (Date.parse(last?.replacedAt ?? "") || 0) + 1));
  const name = `${archiveStem(root, path)}.${time.toISOString().replaceAll(":", "")}.${hash}${extname(path)}`;
  await prepareAta(ports, root);
  await ports.files.write(join(historyFolder(root), name), bytes, { within: ataFolder(root) });
  return join(historyFolder(root), name);
}
