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
  /** As `readBytes`, decoded from UTF-8, UTF-16 or Windows-1252, without a byte order mark. */
  readText(path: string, limitBytes?: number): Promise<string | undefined>;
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
