import * as z from "zod/mini";
import type { Update } from "../../features/edit/sync/change-link";
import type { GateContext } from "../../features/gate/context";
import type { ParseOptions } from "../../handoff/handoff";
import type { ContextUse } from "../../sessions/session";

/** What the page needs, besides the text, to parse the handoff and run the gate. */
export interface HandoffFacts {
  readonly context: GateContext;
  readonly parseOptions: ParseOptions;
}

/**
 * Texts and offsets in both directions count a line end as one LF. What can be long goes as bytes, which VS Code
 * passes on as they are: all else is turned into JSON twice over in the extension host.
 */
export type ToEditorPage =
  | { readonly kind: "text"; readonly utf8: Uint8Array; readonly readOnly: boolean }
  | { readonly kind: "update"; readonly update: Update }
  /** The LOG's items as gzipped JSON, or nothing when there is no LOG. */
  | { readonly kind: "log"; readonly gzip?: Uint8Array<ArrayBuffer> }
  /** Their context has no items: it goes with those of the last `log`. */
  | { readonly kind: "facts"; readonly facts: HandoffFacts }
  | { readonly kind: "context-use"; readonly use: ContextUse }
  | { readonly kind: "reveal"; readonly offset: number }
  /** The file changed on disk while the document has unsaved changes. The page answers with `merge`. */
  | { readonly kind: "disk-changed" }
  /** The last update merged someone else's change with edits of the page's. */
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
    command: z.enum(["completeWithAi", "convert", "refreshLog", "resume"]),
  }),
  z.object({ kind: z.literal("side-task"), ids: z.array(z.string().check(z.regex(/^[a-z]\d{1,15}$/))) }),
  /** Opens the LOG that an inherited id at this offset comes from. */
  z.object({ kind: z.literal("open-inherited"), offset: count }),
  z.object({ kind: z.literal("open-path"), path: z.string().check(z.maxLength(4096)) }),
]);

export type FromEditorPage = z.output<typeof fromEditorPage>;
