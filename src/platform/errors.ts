/** Every way an operation can fail that the user can understand and mend, with what its sentence needs. */
export type Failure =
  | { readonly code: "no-session"; readonly cwd: string }
  | { readonly code: "unknown-session"; readonly id: string }
  | { readonly code: "foreign-transcript"; readonly path: string }
  | { readonly code: "empty-transcript"; readonly path: string }
  | { readonly code: "newer-transcript"; readonly path: string; readonly agent: string }
  | { readonly code: "not-found"; readonly path: string }
  | { readonly code: "not-a-file"; readonly path: string }
  | { readonly code: "not-a-folder"; readonly path: string }
  | { readonly code: "not-text"; readonly path: string }
  | { readonly code: "unreadable"; readonly path: string; readonly reason: string }
  | { readonly code: "read-only"; readonly path: string }
  | { readonly code: "disk-full"; readonly path: string }
  | { readonly code: "unwritable"; readonly path: string; readonly reason: string }
  | { readonly code: "too-large"; readonly path: string; readonly limitBytes: number }
  | { readonly code: "too-deep"; readonly limit: number }
  | { readonly code: "locked"; readonly path: string }
  | { readonly code: "outside-project"; readonly path: string; readonly root: string }
  | { readonly code: "broken-manifest"; readonly path: string; readonly reason: string }
  | { readonly code: "broken-plan"; readonly path: string; readonly reason: string }
  | { readonly code: "broken-config"; readonly path: string; readonly reason: string }
  | { readonly code: "newer-format"; readonly path: string; readonly version: number }
  | { readonly code: "unknown-module"; readonly module: string; readonly modules: readonly string[] }
  | { readonly code: "unknown-items"; readonly ids: readonly string[] }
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
