import type { Environment } from "../platform/environment";
import { HandoffError, reasonOf } from "../platform/errors";
import { findProgram } from "../platform/programs";

/** A read that prints nothing for this long is stuck, on a dead mount for example. */
const SILENCE_LIMIT_MS = 30_000;

/** Other `GIT_` variables are dropped: set by a git hook that runs Handoff, they would point at another repository. */
const KEPT_GIT_VARIABLE = /^GIT_(?:CONFIG_(?:NOSYSTEM|SYSTEM|GLOBAL)$|AUTHOR_|COMMITTER_|CEILING_|EXEC_PATH$)/i;

/** Overrides each setting through which a repository's config could have a read start a program. */
const READ_CONFIG = [
  "core.fsmonitor=",
  "core.hooksPath=/dev/null",
  "log.showSignature=false",
  "safe.bareRepository=explicit",
];

/** A partial clone fetches what it lacks, over a transport that its config chooses. */
const READ_VARIABLES = { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

interface RunOptions {
  readonly config?: readonly string[];
  readonly variables?: Readonly<Record<string, string>>;
  readonly input?: string;
  readonly silenceLimitMs?: number;
}

/**
 * Runs git in a folder. simple-git waits 50 ms more for a command that prints nothing,
 * so callers on the path of a hook choose commands that always print.
 */
export interface GitProcess {
  /** Standard output, or undefined when git is absent, not allowed or fails. Starts no other program. */
  read(folder: string, args: readonly string[], input?: string): Promise<string | undefined>;
  /** As `read`, for commands that compare the working tree and would pass its files through filters. */
  readWorkingTree(folder: string, args: readonly string[]): Promise<string | undefined>;
  /** Runs as the user's own git would, hooks included. Throws `git-failed` or `untrusted`. */
  write(folder: string, args: readonly string[], input?: string): Promise<string>;
}

export function createGitProcess(environment: Environment, isTrusted: () => boolean): GitProcess {
  const read = async (folder: string, args: readonly string[], options: RunOptions): Promise<string | undefined> => {
    if (!isTrusted()) return undefined;
    const config = [...READ_CONFIG, ...(options.config ?? [])];
    const guarded = { ...options, config, variables: READ_VARIABLES, silenceLimitMs: SILENCE_LIMIT_MS };
    return run(environment, folder, args, guarded).catch(() => undefined);
  };

  return {
    read: (folder, args, input) => read(folder, args, { input }),

    async readWorkingTree(folder, args) {
      const keys = await read(folder, ["config", "--list", "--show-scope", "--name-only", "-z"], {});
      const config = keys === undefined ? undefined : withoutFilters(keys);
      return config && read(folder, args, { config });
    },

    async write(folder, args, input) {
      if (!isTrusted()) throw new HandoffError({ code: "untrusted" });
      try {
        return await run(environment, folder, args, { input });
      } catch (cause) {
        const reason = reasonOf(cause).split("\n    at ")[0] ?? "";
        throw new HandoffError({ code: "git-failed", reason: reason.trim() }, { cause });
      }
    },
  };
}

/**
 * Settings that turn off the filters that the repository defines; the user's own, such as Git LFS, stay.
 * Undefined when one has `=` in its name, which `-c` cannot override.
 */
function withoutFilters(scopesAndKeys: string): string[] | undefined {
  const fields = scopesAndKeys.split("\0");
  const keys = fields.filter(
    (key, index) => key.startsWith("filter.") && !["global", "system"].includes(fields[index - 1] ?? ""),
  );
  const filters = [...new Set(keys.map((key) => key.slice(0, key.lastIndexOf("."))))];
  if (filters.some((filter) => filter.includes("="))) return undefined;
  return filters.flatMap((filter) => ["clean=", "smudge=", "process=", "required=false"].map((s) => `${filter}.${s}`));
}

/** A sandbox that runs as another user names the folders that git may trust in its variables. Other settings there are dropped. */
function safeDirectories({ variables }: Environment): string[] {
  return Object.entries(variables).flatMap(([name, key]) => {
    const index = /^GIT_CONFIG_KEY_(\d+)$/.exec(name)?.[1];
    const isSet = Number(index) < Number(variables.GIT_CONFIG_COUNT) && key?.toLowerCase() === "safe.directory";
    return isSet ? `safe.directory=${variables[`GIT_CONFIG_VALUE_${index}`] ?? ""}` : [];
  });
}

async function run(
  environment: Environment,
  folder: string,
  args: readonly string[],
  { config = [], variables, input, silenceLimitMs = 0 }: RunOptions,
): Promise<string> {
  const { simpleGit } = await import("simple-git");
  const inherited = Object.entries(environment.variables).filter(
    ([name, value]) => value !== undefined && (!/^GIT_/i.test(name) || KEPT_GIT_VARIABLE.test(name)),
  );
  const env = { ...Object.fromEntries(inherited), ...variables };
  // Given a bare name, Windows looks in the working folder first, where a repository could keep a `git.exe`.
  const program = await findProgram("git", environment);
  if (!program) throw new Error("git is not on the PATH.");
  const git = simpleGit({
    binary: program.path,
    // Lets the path have a space, as in `Program Files`.
    unsafe: { allowUnsafeCustomBinary: true },
    baseDir: folder,
    config: ["core.quotepath=false", ...safeDirectories(environment), ...config],
    allowConfig: ["core.*", "log.showSignature", "safe.*", "filter.*"],
    allowEnvironment: Object.keys(env),
    // The default stops reading 50 ms after the exit, which cuts the output on a busy machine.
    completion: { onClose: true, onExit: false },
    timeout: { block: silenceLimitMs },
    input: () => input,
    // By default a failure with nothing on standard error counts as a success.
    errors: (error, { exitCode, stdOut }) => error ?? (exitCode === 0 ? undefined : Buffer.concat(stdOut)),
  });
  return git.env(env).raw([...args]);
}
