import * as z from "zod/mini";
import { DEFAULT_AGENT } from "../agents/default-agent";
import { HandoffError, reasonOf } from "../platform/errors";
import { conform, type Parsed } from "../platform/json";
import { ID_PREFIXES, type ItemType } from "./item";
import { workSchema } from "./session-work";

export const MANIFEST_VERSION = 2;

export interface ManifestItem {
  readonly id: string;
  readonly type: ItemType;
  readonly ts: string;
  readonly gate: boolean;
  /** The first 64 characters of the text, or of the question, in lower case with white space folded. */
  readonly anchor: string;
  readonly source: string;
  /** The reader's name for the transcript entry. The Python skill writes neither this nor the hash. */
  readonly key?: string;
  readonly hash?: string;
}

const scopeSchema = z.object({
  project_root: z.string(),
  /** False for a folder that has neither `.git` nor a workspace marker. */
  project_root_is_boundary: z.catch(z.boolean(), false),
  from_edits: z.catch(z.boolean(), false),
  multi: z.catch(z.boolean(), false),
  modules: z.catch(z.array(z.string()), []),
  module: z.catch(z.nullable(z.string()), null),
  module_ambiguous: z.catch(z.boolean(), false),
  handoff_path: z.catch(z.string(), ""),
  edits_by_project: z.catch(z.record(z.string(), z.number()), {}),
  edits_by_module: z.catch(z.record(z.string(), z.number()), {}),
});

const lastPlanSchema = z.object({
  /** Its LOG id. */
  id: z.optional(z.string()),
  ts: z.string(),
  /** The whole plan. The Python skill keeps only the excerpt. */
  text: z.optional(z.string()),
  excerpt: z.catch(z.string(), ""),
  verdict: z.optional(z.enum(["approved", "undecided"])),
  executed_after: z.catch(z.object({ edits: z.number(), commits: z.number() }), { edits: 0, commits: 0 }),
  likely_executed: z.catch(z.boolean(), false),
});

const prospectiveSchema = z.object({
  open_tasks: z.catch(
    z.array(z.object({ id: z.string(), subject: z.string(), status: z.string(), description: z.optional(z.string()) })),
    [],
  ),
  /** So that the gate can tell a step that is already done. */
  finished_tasks: z.catch(z.array(z.object({ id: z.string(), subject: z.string() })), []),
  last_plan: z.catch(z.nullable(lastPlanSchema), null),
});

const snapshotSchema = z.object({
  /** ISO time. */
  taken: z.string(),
  /** Null on a detached HEAD, and without git. */
  branch: z.nullable(z.string()),
  /** Null before the first commit, and without git. */
  commit: z.nullable(z.string()),
  /** `hashContent` of each uncommitted or edited file, by its path from the root. Null for a file that was absent. */
  files: z.record(z.string(), z.nullable(z.string())),
  /** There were more such files than it holds. */
  cut: z.optional(z.boolean()),
});

const headSchema = z.object({
  /** Absent from the Python skill's manifests. */
  format_version: z.optional(z.number()),
  session: z.string(),
  agent: z.catch(z.string().check(z.regex(/^[a-z][a-z\d-]{0,39}$/)), DEFAULT_AGENT),
  title: z.catch(z.string(), ""),
  cwd: z.catch(z.optional(z.string()), undefined),
  transcripts: z.catch(z.array(z.string()), []),
  generated_unix: z.catch(z.number(), 0),
  log_path: z.catch(z.string(), ""),
  /** `hashContent` of the LOG that was written with it, and of the lines of `items`. While both hold, neither is parsed. */
  log_hash: z.catch(z.optional(z.string()), undefined),
  items_hash: z.catch(z.optional(z.string()), undefined),
  /** Absent from a working copy that was never published, and from early Python manifests. */
  scope: z.catch(z.optional(scopeSchema), undefined),
  prospective: z.catch(prospectiveSchema, { open_tasks: [], finished_tasks: [], last_plan: null }),
  /** Absent from format 1. */
  work: z.catch(z.optional(workSchema), undefined),
  /** The project as it was at the last save. */
  snapshot: z.catch(z.optional(snapshotSchema), undefined),
});

export type Scope = Readonly<z.output<typeof scopeSchema>>;
export type LastPlan = Readonly<z.output<typeof lastPlanSchema>>;
export type Prospective = Readonly<z.output<typeof prospectiveSchema>>;
export type Snapshot = Readonly<z.output<typeof snapshotSchema>>;
export type ManifestHead = Readonly<z.output<typeof headSchema>>;

/** `manifest-<session>.json`. Its absolute paths may come from another machine: never read or write through them. */
export interface Manifest extends ManifestHead {
  readonly items: readonly ManifestItem[];
  /** The rows of kinds that only another release knows, as they were read. Absent when there are none. */
  readonly unknownRows?: readonly ManifestRow[];
}

export type ManifestRow = Pick<ManifestItem, "id">;

/** Gives the reason when the text is no manifest. Throws `newer-format`, since such a file must not be rebuilt. */
export function parseManifest(text: string, path: string): Parsed<Manifest> {
  let json: { readonly format_version?: unknown; readonly items?: unknown } | null;
  try {
    json = JSON.parse(text) as typeof json;
  } catch (error) {
    // The parser's own message quotes the file, which may hold anything.
    return { reason: `invalid JSON${/ at position \d+/.exec(reasonOf(error))?.[0] ?? ""}` };
  }
  const version = json?.format_version;
  if (typeof version === "number" && version > MANIFEST_VERSION) {
    throw new HandoffError({ code: "newer-format", path, version });
  }
  const head = conform(headSchema, json);
  if ("reason" in head) return head;
  if (!Array.isArray(json?.items)) return { reason: "items: expected array" };
  const items = json.items.filter((row) => !isUnknownRow(row)).map(readItem);
  const unknownRows = json.items.filter(isUnknownRow);
  if (!items.every((item) => item !== undefined)) return { reason: `items.${items.indexOf(undefined)}: invalid` };
  if (new Set(items.map((item) => item.id)).size < items.length) return { reason: "items: repeated id" };
  return { value: { ...head.value, items, ...(unknownRows.length > 0 && { unknownRows }) } };
}

const KNOWN_PREFIXES: ReadonlySet<string> = new Set(Object.values(ID_PREFIXES));
const ID = /^[a-z]\d{1,9}$/;

function isUnknownRow(row: unknown): row is ManifestRow {
  const { id } = (row ?? {}) as Record<string, unknown>;
  return typeof id === "string" && !KNOWN_PREFIXES.has(id.charAt(0)) && ID.test(id);
}

/** Checked by hand: a long session has tens of thousands of items, and a schema would take most of an extract's time. */
function readItem(value: unknown): ManifestItem | undefined {
  const { id, type, ts, gate, anchor, source, key, hash } = (value ?? {}) as Record<string, unknown>;
  if (typeof id !== "string" || !ID.test(id)) return undefined;
  if (typeof type !== "string" || !Object.hasOwn(ID_PREFIXES, type)) return undefined;
  return {
    id,
    type: type as ItemType,
    ts: typeof ts === "string" && !/\s/.test(ts) ? ts : "",
    gate: gate === true,
    anchor: typeof anchor === "string" ? anchor : "",
    source: typeof source === "string" && source !== "self" ? source : "main",
    key: typeof key === "string" ? key : undefined,
    hash: typeof hash === "string" ? hash : undefined,
  };
}
