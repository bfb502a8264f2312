import { hashText } from "../platform/hash";
import type { ItemPart, LogItem } from "./item";
import { TEXT_LOST } from "./labels";
import { parseLog, sealOf, unknownBlocks } from "./log-file";
import type { Manifest, ManifestItem, ManifestRow } from "./manifest";
import { parsePythonLog } from "./python-log";

export interface KeyedItem extends LogItem {
  /** The reader's name for the transcript entry. */
  readonly key?: string;
  /** When absent, that of its parts. */
  readonly anchor?: string;
}

/** An item with what the manifest knows of it. */
export interface RecordedItem extends KeyedItem {
  readonly anchor: string;
  /** Of the text as it was first written. */
  readonly hash?: string;
  /** The LOG no longer has the text as it was written, so `parts` are an edit of it, or only the anchor. */
  readonly damaged?: boolean;
  /** The Python skill logged it, with a reader that keeps the client's wrappers and takes some machine text for the user's. */
  readonly foreign?: boolean;
}

/** What a LOG and its manifest say together. */
export interface StoredItems {
  /** Every item of the manifest or, without one, of the LOG. */
  readonly items: readonly RecordedItem[];
  /** Items of an intact LOG that its manifest lacks, because a save was cut off between the two. */
  readonly unlisted: readonly RecordedItem[];
  /** Items of kinds that only another release knows. They are never shown, and every rewrite keeps them. */
  readonly unknown: { readonly blocks: readonly [string, string][]; readonly rows: readonly ManifestRow[] };
  /** The LOG differs from what was generated. */
  readonly edited: boolean;
  /** The LOG is provably as generated, so a rewrite loses nothing. */
  readonly intact: boolean;
}

/** Joins a LOG to its manifest. Either may be missing. */
export function readStoredItems(log: string | undefined, manifest: Manifest | undefined): StoredItems {
  const seal = sealOf(log ?? "");
  const isPython = seal === "unsealed" && !manifest?.format_version && !log?.startsWith("# LOG of session ");
  const found = isPython ? parsePythonLog(log ?? "", manifest?.items) : parseLog(log ?? "");
  const byId = new Map(found.toReversed().map((item) => [item.id, item]));
  const items = manifest?.items.map((listed) =>
    Object.assign(joinItem(listed, byId.get(listed.id), seal === "intact"), { foreign: isPython }),
  );
  const listedIds = new Set(items?.map((item) => item.id));
  const others = found
    .filter((item) => !listedIds.has(item.id) && byId.get(item.id) === item)
    .map((item) => ({ ...item, anchor: anchorOf(item.parts), foreign: isPython }));
  const intact = seal === "intact" && !items?.some((item) => item.damaged);
  const rows = manifest?.unknownRows ?? [];
  const rowIds = new Set(rows.map(({ id }) => id));
  const blocks = unknownBlocks(log ?? "").filter(([id]) => seal === "intact" || rowIds.has(id));
  return {
    items: items ?? others,
    unlisted: items && intact ? others : [],
    unknown: { blocks, rows },
    edited: !isPython && !intact,
    intact,
  };
}

function joinItem(listed: ManifestItem, found: LogItem | undefined, sealed: boolean): RecordedItem {
  if (!found) return textlessItem(listed);
  const damaged = !sealed && listed.hash !== undefined && listed.hash !== hashParts(found.parts);
  // A sealed LOG may be a write ahead of the manifest, in which case the hash and the flags are old.
  const gate = listed.gate && !(sealed && found.retracted);
  // Spreading is several times slower here, which shows on a long LOG.
  return Object.assign({}, found, listed, { gate, damaged });
}

/** An item of which only the manifest's anchor is at hand. */
export function textlessItem(listed: ManifestItem): RecordedItem {
  return {
    ...listed,
    label: TEXT_LOST,
    parts: [{ role: "text", text: listed.anchor }],
    damaged: true,
    partial: true,
    foreign: listed.hash === undefined,
  };
}

export function manifestItemOf({ id, type, ts, gate, anchor, source, key, parts }: KeyedItem): ManifestItem {
  return { id, type, ts, gate, anchor: anchor ?? anchorOf(parts), source, key, hash: hashParts(parts) };
}

/** Drops what only the store needs. */
export function logItemOf(item: KeyedItem): LogItem {
  const { id, type, ts, gate, label, source, parts, retracted, partial, compaction, run } = item;
  return {
    id,
    type,
    ts,
    gate,
    label,
    source,
    parts,
    ...(retracted && { retracted }),
    ...(partial && { partial }),
    ...(compaction && { compaction }),
    ...(run && { run }),
  };
}

function hashParts(parts: readonly ItemPart[]): string {
  const [first] = parts;
  if (parts.length === 1 && first?.role === "text") return hashText(first.text);
  return hashText(parts.map((part) => `${part.role}\0${part.text}`).join("\0"));
}

const ANCHOR_LENGTH = 64;
const FIRST_REACH = 96;
const SURROGATE = /[\ud800-\udbff]/;

/** The first 64 characters of an item's first part, in lower case with white space folded, as the Python skill has it. */
export function anchorOf(parts: readonly ItemPart[]): string {
  const text = parts[0]?.text ?? "";
  // Folding all of a long message would cost more than the rest of its item.
  for (let reach = FIRST_REACH; ; reach *= 4) {
    const head = text
      .slice(0, reach)
      .replace(/\s{2,}|[^\S ]/g, " ")
      .trim()
      .toLowerCase();
    const hasPairs = SURROGATE.test(head);
    if (reach < text.length && head.length <= (hasPairs ? 2 : 1) * ANCHOR_LENGTH) continue;
    // Python counts code points.
    return hasPairs ? Array.from(head).slice(0, ANCHOR_LENGTH).join("") : head.slice(0, ANCHOR_LENGTH);
  }
}
