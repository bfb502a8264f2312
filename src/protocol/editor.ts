import * as z from "zod/mini";
import type { ParseOptions } from "../core/formats/handoff";
import type { GateContext } from "../core/gate/context";
import type { ContextUse } from "../core/session/session";
import type { Update } from "../core/sync/change-link";

/** What the page needs, besides the text, to parse the handoff and run the gate. */
export interface HandoffFacts {
  readonly context: GateContext;
  readonly parseOptions: ParseOptions;
}

export type LogFacts = Pick<GateContext, "items">;

/** Texts and offsets in both directions count a line end as one LF. */
export type ToEditorPage =
  | { readonly kind: "text"; readonly text: string; readonly readOnly: boolean }
  | { readonly kind: "update"; readonly update: Update }
  /** `LogFacts` as UTF-8 JSON. Bytes pass straight through, where a long LOG's objects are copied at every hop. */
  | { readonly kind: "log"; readonly json: Uint8Array }
  /** Their context has no items: it goes with those of the last `log`. */
  | { readonly kind: "facts"; readonly facts: HandoffFacts }
  | { readonly kind: "context-use"; readonly use: ContextUse }
  | { readonly kind: "reveal"; readonly offset: number }
  /** The file changed on disk while the document has unsaved changes. The page answers with `merge`. */
  | { readonly kind: "disk-changed" }
  | { readonly kind: "merged" };

const count = z.int().check(z.nonnegative());
const update = z.object({ changes: z.array(z.union([count, z.tuple([count], z.string())])), seen: count });

export const fromEditorPage = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("ready") }),
  /** The text came with no facts before it, as it does after a reload. */
  z.object({ kind: z.literal("missed-facts") }),
  z.object({ kind: z.enum(["typing", "action"]), update }),
  z.object({ kind: z.enum(["undo", "redo", "merge"]) }),
  z.object({
    kind: z.literal("command"),
    command: z.enum(["completeWithAi", "convert", "refreshLog", "resume", "save"]),
  }),
  z.object({ kind: z.literal("side-task"), ids: z.array(z.string().check(z.regex(/^[a-z]\d{1,15}$/))) }),
  /** Opens the LOG that an inherited id at this offset comes from. */
  z.object({ kind: z.literal("open-inherited"), offset: count }),
  z.object({ kind: z.literal("open-path"), path: z.string().check(z.maxLength(4096)) }),
]);

export type FromEditorPage = z.output<typeof fromEditorPage>;
