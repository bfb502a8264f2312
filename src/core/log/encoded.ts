// A LOG and its manifest as bytes.
import { encodeInBatches } from "../batches";
import { hashContent } from "./hash";
import { type ManifestHead, type ManifestItem, parseManifest } from "./manifest";

const ROOM_PER_ROW = 500;
const ROWS_START = Buffer.from(',\n  "items": [');
const ROWS_END = Buffer.from("\n  ]\n}\n");
const ROW_ID = /\n {4}\{"id":"([a-z]\d{1,9})"/g;

/** All that the two files say of the items. */
export interface EncodedItems {
  readonly log: Buffer;
  readonly logHash: string;
  /** The manifest's `items`, one to a line. */
  readonly rows: Buffer;
}

/** Two files that are provably as they were written together. */
export interface WrittenFiles extends EncodedItems {
  readonly head: ManifestHead;
  readonly ids: readonly string[];
}

/** The lines of the items, after those of earlier ones. */
export function encodeRows(items: readonly ManifestItem[], earlier: Buffer = Buffer.alloc(0)): Buffer {
  return encodeInBatches({
    start: earlier,
    list: items,
    render(batch, isFirst) {
      // JSON escapes the quotes in a string, so this text can only be where one item ends and the next begins.
      const lines = JSON.stringify(batch).slice(1, -1).replaceAll('},{"id":', '},\n    {"id":');
      return `${isFirst && earlier.length === 0 ? "" : ","}\n    ${lines}`;
    },
    room: items.length * ROOM_PER_ROW,
  });
}

export function encodeManifest(head: ManifestHead, { logHash, rows }: Omit<EncodedItems, "log">): Buffer {
  const sealed: ManifestHead = { ...head, log_hash: logHash, items_hash: hashContent(rows) };
  return Buffer.concat([Buffer.from(JSON.stringify(sealed, undefined, 2).slice(0, -2)), ROWS_START, rows, ROWS_END]);
}

/** Reads no more than the manifest's head and ids. Undefined when either file was changed. Throws `newer-format`. */
export function readWrittenFiles(log: Buffer, manifest: Buffer, manifestPath: string): WrittenFiles | undefined {
  const headEnd = manifest.indexOf(ROWS_START);
  if (headEnd < 0 || !manifest.subarray(-ROWS_END.length).equals(ROWS_END)) return undefined;
  const rowsAt = headEnd + ROWS_START.length;
  const parsed = parseManifest(`${manifest.toString("utf8", 0, rowsAt)}]}`, manifestPath);
  if ("reason" in parsed) return undefined;
  const { items, ...head } = parsed.value;
  const rows = manifest.subarray(rowsAt, -ROWS_END.length);
  if (head.items_hash !== hashContent(rows) || head.log_hash !== hashContent(log)) return undefined;
  const ids = Array.from(rows.toString("latin1").matchAll(ROW_ID), ([, id = ""]) => id);
  return { log, logHash: head.log_hash, rows, head, ids };
}

/** Whether the rows have the keys of the first items, which the LOG does not show. A key beyond ASCII is never found. */
export function hasKeysOf({ rows, ids }: WrittenFiles, items: readonly Pick<ManifestItem, "key">[]): boolean {
  const lines = rows.toString("latin1").split("\n");
  return ids.every((_, index) => lines[index + 1]?.includes(`,"key":${JSON.stringify(items[index]?.key)},`));
}
