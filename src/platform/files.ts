import type { Dirent, Stats } from "node:fs";
import fs from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { writeAtomically } from "./atomic-write";
import type { DecodedText } from "./encoding";
import { HandoffError, isAbsent, readFailure, writeFailure, orNothing } from "./errors";
import { withLock } from "./locks";
import { isInside } from "./paths";

const DEFAULT_READ_LIMIT = 256 * 2 ** 20;

export function createFiles(stateFolder: string): Files {
  return {
    stat,
    list,
    readBytes,
    readText: async (path, limitBytes) => (await readDecoded(path, limitBytes))?.text,
    readCertainText,
    readUtf8: async (path, limitBytes) => (await readBytes(path, limitBytes))?.toString(),
    write,
    remove,
    realPath,
    contains,
    withLock: async (path, work) => withLock(stateFolder, await realPath(path), work),
  };
}

function kindOf(entry: Stats | Dirent): FileInfo["kind"] {
  if (entry.isFile()) return "file";
  return entry.isDirectory() ? "folder" : "other";
}

async function unlessAbsent<T>(path: string, reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw readFailure(path, error);
  }
}

async function stat(path: string): Promise<FileInfo | undefined> {
  const stats = await unlessAbsent(path, fs.stat(path));
  return stats && { kind: kindOf(stats), bytes: stats.size, modifiedMs: stats.mtimeMs };
}

async function list(folder: string): Promise<FolderEntry[]> {
  const entries = (await unlessAbsent(folder, fs.readdir(folder, { withFileTypes: true }))) ?? [];
  return entries.map((entry) => ({ name: entry.name, kind: entry.isSymbolicLink() ? "link" : kindOf(entry) }));
}

async function readBytes(path: string, limitBytes: number = DEFAULT_READ_LIMIT): Promise<Buffer | undefined> {
  const info = await stat(path);
  if (!info) return undefined;
  if (info.kind !== "file") throw new HandoffError({ code: "not-a-file", path });
  if (info.bytes > limitBytes) throw new HandoffError({ code: "too-large", path, limitBytes });
  return unlessAbsent(path, fs.readFile(path));
}

async function readDecoded(path: string, limitBytes?: number): Promise<DecodedText | undefined> {
  const bytes = await readBytes(path, limitBytes);
  if (!bytes) return undefined;
  const decoded = (await import("./encoding")).decodeText(bytes);
  if (!decoded) throw new HandoffError({ code: "not-text", path });
  return decoded;
}

async function readCertainText(path: string, limitBytes?: number): Promise<string | undefined> {
  const decoded = await readDecoded(path, limitBytes);
  if (decoded?.isCertain === false) throw new HandoffError({ code: "uncertain-encoding", path });
  return decoded?.text;
}

async function realPath(path: string): Promise<string> {
  const parent = dirname(path);
  return (
    (await orNothing(fs.realpath(path))) ?? (parent === path ? path : join(await realPath(parent), basename(path)))
  );
}

async function contains(folder: string, path: string): Promise<boolean> {
  return isInside(await realPath(folder), await realPath(path));
}

async function requireInside(root: string, path: string): Promise<void> {
  if (!(await contains(root, path))) throw new HandoffError({ code: "outside-project", path, root });
}

async function write(path: string, content: string | Uint8Array, options: WriteOptions): Promise<void> {
  await requireInside(options.within, path);
  try {
    await fs.mkdir(dirname(path), { recursive: true, mode: options.private ? 0o700 : 0o777 });
    const privateMode = options.executable ? 0o700 : 0o600;
    await writeAtomically(await realPath(path), content, options.private ? privateMode : 0o666);
  } catch (error) {
    throw writeFailure(path, error);
  }
}

async function remove(path: string, options: Pick<WriteOptions, "within">): Promise<void> {
  await requireInside(options.within, dirname(path));
  try {
    await fs.rm(path, { recursive: true, force: true });
  } catch (error) {
    throw writeFailure(path, error);
  }
}

export interface FileInfo {
  readonly kind: "file" | "folder" | "other";
  readonly bytes: number;
  readonly modifiedMs: number;
}

export interface FolderEntry {
  readonly name: string;
  readonly kind: FileInfo["kind"] | "link";
}

export interface WriteOptions {
  /** The folder that the write must stay inside, after following links. */
  readonly within: string;
  /** Keeps a new file and new folders from other users. */
  readonly private?: boolean;
  /** For a private file that is a script. */
  readonly executable?: boolean;
}

/** The disk. Paths are absolute, and every failure is a `HandoffError`. */
export interface Files {
  /** Follows links. Undefined when nothing is there. */
  stat(path: string): Promise<FileInfo | undefined>;
  /** Empty when the folder is absent. */
  list(folder: string): Promise<FolderEntry[]>;
  /** Undefined when absent. Refuses what is over the limit, 256 MiB by default. */
  readBytes(path: string, limitBytes?: number): Promise<Buffer | undefined>;
  /** As `readBytes`, for a file that a person may have saved. What is not UTF-8 or UTF-16 is read as Windows-1252. */
  readText(path: string, limitBytes?: number): Promise<string | undefined>;
  /** For text that will be written back or copied into another file. Throws `uncertain-encoding` rather than guess. */
  readCertainText(path: string, limitBytes?: number): Promise<string | undefined>;
  /** For a file that only programs write. It spares loading the detector, which a hook cannot wait for. */
  readUtf8(path: string, limitBytes?: number): Promise<string | undefined>;
  /** Atomic: a reader sees the old content or the new. Creates folders, and keeps an existing file's mode. */
  write(path: string, content: string | Uint8Array, options: WriteOptions): Promise<void>;
  /** Removes a file, or a folder with all that it holds. Nothing there is no failure. */
  remove(path: string, options: Pick<WriteOptions, "within">): Promise<void>;
  /** Resolves the links in as much of the path as exists. */
  realPath(path: string): Promise<string>;
  /** Whether `path` lies in `folder` after following links. Ask before reading a path that a repository supplied. */
  contains(folder: string, path: string): Promise<boolean>;
  /** Runs `work` while no other process holds the lock on `path`, which need not exist. Not re-entrant. */
  withLock<T>(path: string, work: () => Promise<T>): Promise<T>;
}
