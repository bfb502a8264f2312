import { basename, extname, join } from "node:path";
import { ataFolder, historyFolder } from "../core/log/layout";
import { hashContent } from "../core/log/hash";
import type { Ports } from "./ports";
import { readSettings } from "./settings";

type AtaPorts = Pick<Ports, "files" | "now">;

const ARCHIVED_NAME = /^(.+)\.(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d\.\d{3}Z)\.([0-9a-f]{8})(\.\w+)$/s;

/** Whoever writes a project's handoffs, LOGs or index holds this. */
export function withProjectLock<T>({ files }: Pick<Ports, "files">, root: string, work: () => Promise<T>): Promise<T> {
  return files.withLock(ataFolder(root), work);
}

/** Keeps a new `ata/` out of git, before anything private is in it. A folder that is in use is left as its owner set it. */
export async function prepareAta(ports: Pick<Ports, "files">, root: string): Promise<void> {
  const entries = await ports.files.list(ataFolder(root));
  const isInUse = entries.some(({ name }) => !name.endsWith(".tmp"));
  if (isInUse || !(await readSettings(ports, root)).ignoreLogs) return;
  await ports.files.write(join(ataFolder(root), ".gitignore"), "*\n", { within: root });
}

/** A copy in `ata/history/` of a file that was replaced. */
export interface ArchivedFile {
  readonly path: string;
  /** The name that the file had. */
  readonly original: string;
  /** ISO time. */
  readonly replacedAt: string;
  readonly hash: string;
}

/** Newest first. */
export async function listArchive({ files }: Pick<Ports, "files">, root: string): Promise<ArchivedFile[]> {
  const folder = historyFolder(root);
  const entries = (await files.contains(root, folder)) ? await files.list(folder) : [];
  const archived = entries.flatMap(({ name, kind }) => {
    const [, stem, hour, minute, second, hash, extension = ""] = (kind === "file" && ARCHIVED_NAME.exec(name)) || [];
    if (!stem || !hash) return [];
    return { path: join(folder, name), original: stem + extension, replacedAt: [hour, minute, second].join(":"), hash };
  });
  return archived.sort((a, b) => b.replacedAt.localeCompare(a.replacedAt));
}

/**
 * Copies a file, byte for byte, into the project's history, and returns the copy. Undefined when there is no file.
 * A save that is tried again does not archive the same content twice in a row.
 */
export async function archive(ports: AtaPorts, root: string, path: string): Promise<string | undefined> {
  const bytes = (await ports.files.contains(root, path)) ? await ports.files.readBytes(path) : undefined;
  if (!bytes) return undefined;
  const hash = hashContent(bytes).slice(0, 8);
  const last = (await listArchive(ports, root)).find(({ original }) => original === basename(path));
  if (last?.hash === hash) return last.path;
  // Never before the last one, so that the order holds when the clock stands still or goes back.
  const time = new Date(Math.max(ports.now().getTime(), (Date.parse(last?.replacedAt ?? "") || 0) + 1));
  const name = `${basename(path, extname(path))}.${time.toISOString().replaceAll(":", "")}.${hash}${extname(path)}`;
  await prepareAta(ports, root);
  await ports.files.write(join(historyFolder(root), name), bytes, { within: root });
  return join(historyFolder(root), name);
}
