import type { Failure } from "../../../platform/errors";
import type { JobName } from "./jobs";

/** What the worker builds its ports from, beside the environment that it inherits. */
export interface PortOptions {
  readonly trusted: boolean;
  readonly extraSessionFolders: readonly string[];
}

export interface WorkerData {
  readonly options: PortOptions;
  /** The editor's language bundle. Absent for English. */
  readonly translations: Record<string, string> | undefined;
}

export type ToWorker =
  | { readonly kind: "configure"; readonly options: PortOptions }
  | { readonly kind: "run"; readonly id: number; readonly job: JobName; readonly input: unknown }
  | { readonly kind: "cancel"; readonly id: number };

export type FromWorker = { readonly id: number } & (
  | { readonly kind: "progress"; readonly fraction: number }
  | { readonly kind: "done"; readonly result: unknown }
  /** A clone loses an error's class, so an expected failure travels as its data. */
  | { readonly kind: "failed"; readonly failure: Failure }
  | { readonly kind: "threw"; readonly error: Error }
);
