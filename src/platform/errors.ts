/** Every way an operation can fail that the user can understand and mend, with what its sentence needs. */
export type Failure =
  /** `unreadable` is about a store in which a session may lie. */
  | { readonly code: "no-session"; readonly cwd: string; readonly unreadable?: Failure }
  | { readonly code: "unknown-session"; readonly id: string }
  | { readonly code: "foreign-transcript"; readonly path: string; readonly agents: readonly string[] }
  | { readonly code: "empty-transcript"; readonly path: string }
  | { readonly code: "newer-transcript"; readonly path: string; readonly agent: string; readonly version?: string }
  | { readonly code: "helper-transcript"; readonly path: string; readonly agent: string }
  | { readonly code: "unknown-cursor" }
  | {
      readonly code: "agent-failed";
      readonly agent: string;
      readonly cause: "missing" | "logged-out" | "quota" | "too-old" | "timeout" | "other";
      /** The last that it printed. */
      readonly detail?: string;
    }
  | { readonly code: "changed-meanwhile"; readonly path: string }
  | { readonly code: "not-found"; readonly path: string }
  | { readonly code: "not-a-file"; readonly path: string }
  | { readonly code: "not-a-folder"; readonly path: string }
  | { readonly code: "not-text"; readonly path: string }
  | { readonly code: "uncertain-encoding"; readonly path: string }
  | { readonly code: "unreadable"; readonly path: string; readonly reason: string }
  | { readonly code: "read-only"; readonly path: string }
  | { readonly code: "disk-full"; readonly path: string }
  | { readonly code: "unwritable"; readonly path: string; readonly reason: string }
  | { readonly code: "too-large"; readonly path: string; readonly limitBytes: number }
  | { readonly code: "too-deep" | "too-many-parts"; readonly limit: number }
  | { readonly code: "locked"; readonly path: string }
  | { readonly code: "outside-project"; readonly path: string; readonly root: string }
  | { readonly code: "broken-manifest"; readonly path: string; readonly reason: string }
  | { readonly code: "broken-plan"; readonly path: string; readonly reason: string }
  | { readonly code: "broken-config"; readonly path: string; readonly reason: string }
  | { readonly code: "newer-format"; readonly path: string; readonly version: number }
  | { readonly code: "unknown-module"; readonly module: string; readonly modules: readonly string[] }
  | { readonly code: "unknown-items"; readonly ids: readonly string[] }
  | { readonly code: "needs-sqlite" | "unknown-schema"; readonly path: string; readonly agent: string }
  | { readonly code: "many-sessions"; readonly path: string }
  | { readonly code: "not-installed"; readonly agent: string; readonly program: string }
  | { readonly code: "unknown-ref"; readonly ref: string }
  | { readonly code: "invalid-query"; readonly part: "words" | "date" }
  | { readonly code: "invalid-rule"; readonly reason: "length" | "not-the-users" | "unknown" | "several" }
  | { readonly code: "goal-missing" }
  | { readonly code: "needs-format"; readonly option: string; readonly format: string }
  | { readonly code: "not-a-brief"; readonly path: string }
  | { readonly code: "no-handoff"; readonly cwd: string }
  | { readonly code: "no-log"; readonly path: string }
  | { readonly code: "unknown-baton"; readonly id: string }
  | { readonly code: "invalid-baton"; readonly reason: string }
  | { readonly code: "bridge-invalid"; readonly rules: readonly string[] }
  | { readonly code: "git-failed"; readonly reason: string }
  | { readonly code: "untrusted" };

/** The one error that hosts show as a sentence. Anything else is a bug, and goes to the log with its stack. */
export class HandoffError extends Error {
  override readonly name = "HandoffError";

  constructor(
    readonly failure: Failure,
    options?: ErrorOptions,
  ) {
    super(JSON.stringify(failure), options);
  }
}

/** The message of anything that was thrown. */
export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of an error from Node or the system, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** A failure's code, or a class of errors. */
type Expected = Failure["code"] | (new (...args: never[]) => Error);

/**
 * The one way to ignore an expected error: the result of a promise or of a synchronous function, or undefined.
 * Unless `expected` names others, the expected errors are a `HandoffError`, a system error and a `SyntaxError`.
 * Bugs and cancellations are thrown on.
 */
export function orNothing<T>(work: Promise<T>, ...expected: Expected[]): Promise<T | undefined>;
export function orNothing<T>(work: () => T, ...expected: Expected[]): T | undefined;
export function orNothing(work: Promise<unknown> | (() => unknown), ...expected: Expected[]): unknown {
  const ignore = (error: unknown): undefined => {
    if (!isExpected(error, expected)) throw error;
  };
  if (typeof work !== "function") return work.catch(ignore);
  try {
    return work();
  } catch (error) {
    ignore(error);
    return undefined;
  }
}

function isExpected(error: unknown, expected: readonly Expected[]): boolean {
  const code = error instanceof HandoffError ? error.failure.code : systemCode(error);
  if (expected.length === 0) return error instanceof SyntaxError || (code !== undefined && code !== "ABORT_ERR");
  return expected.some((kind) => (typeof kind === "string" ? kind === code : error instanceof kind));
}

export interface Attempt<T> {
  readonly value?: T;
  readonly failure?: Failure;
}

/** For a failure that is reported instead of ignored. Anything but a `HandoffError` is thrown on. */
export async function attempt<T>(work: Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof HandoffError) return { failure: error.failure };
    throw error;
  }
}

export function isAbsent(error: unknown): boolean {
  const code = systemCode(error);
  return code === "ENOENT" || code === "ENOTDIR";
}

export function readFailure(path: string, cause: unknown): HandoffError {
  if (cause instanceof HandoffError) return cause;
  if (isAbsent(cause)) return new HandoffError({ code: "not-found", path }, { cause });
  if (systemCode(cause) === "EISDIR") return new HandoffError({ code: "not-a-file", path }, { cause });
  return new HandoffError({ code: "unreadable", path, reason: systemCode(cause) ?? reasonOf(cause) }, { cause });
}

export function writeFailure(path: string, cause: unknown): HandoffError {
  if (cause instanceof HandoffError) return cause;
  const code = systemCode(cause);
  if (code === "ENOSPC" || code === "EDQUOT") return new HandoffError({ code: "disk-full", path }, { cause });
  if (code === "EACCES" || code === "EPERM" || code === "EROFS")
    return new HandoffError({ code: "read-only", path }, { cause });
  return new HandoffError({ code: "unwritable", path, reason: code ?? reasonOf(cause) }, { cause });
}
