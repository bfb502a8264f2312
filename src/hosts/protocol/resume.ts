// The messages between the extension and the Resume view.
import * as z from "zod/mini";
import type { ResumeReport } from "../../features/resume/report";

export interface ResumeTarget {
  readonly id: string;
  readonly label: string;
}

export type ToResumeView =
  /** The first of `targets` is the one that was used last. */
  | { readonly kind: "report"; readonly report: ResumeReport; readonly targets: readonly ResumeTarget[] }
  /** The confirmation started nothing, and may be given again. */
  | { readonly kind: "not-started" };

export const fromResumeView = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("ready") }),
  z.object({ kind: z.literal("refresh") }),
  z.object({ kind: z.literal("open-handoff"), offset: z.optional(z.int().check(z.nonnegative())) }),
  /** `path` must be that of a changed file in the report. */
  z.object({ kind: z.literal("open-change"), path: z.string() }),
  z.object({ kind: z.literal("confirm"), target: z.string(), priority: z.string() }),
]);

export type FromResumeView = z.output<typeof fromResumeView>;
