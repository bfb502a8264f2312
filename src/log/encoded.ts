// A LOG and its manifest as bytes.
import { encodeInBatches } from "../platform/batches";
import { hashContent } from "../platform/hash";
import { type ManifestHead, type ManifestRow, parseManifest } from "./manifest";

const ROOM_PER_ROW = 1500;
const ROWS_START = Buffer.from(',\n  "items": [');
const ROWS_END = Buffer.from("\n  ]\n}\n");

/** All that the two files say of the items. */
export interface EncodedItems {
  readonly log: Buffer;
  readonly logHash: string;
  /** The manifest's `items`, one to a line. */
  readonly rows: Buffer;
}

/** The lines of the items, after those of earlier ones. */
export function encodeRows(items: readonly ManifestRow[], earlier: Buffer = Buffer.alloc(0)): Buffer {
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

const ROW_ID = /\n {4}\{"id":"([a-z]\d{1,9})"/g;
const PLAIN_KEY = /,"key":"([ !#-[\]-~]*)",/g;

/** A LOG and a manifest that are provably as they were written together. */
export interface WrittenFiles extends EncodedItems {
  readonly head: ManifestHead;
  readonly ids: readonly string[];
  /** The rows' keys, which the LOG does not show. Undefined unless each row has one, in ASCII with no escapes. */
  readonly keys?: readonly string[];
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
  const text = rows.toString("latin1");
  const found = (pattern: RegExp): string[] => Array.from(text.matchAll(pattern), (match) => match[1] ?? "");
  const [ids, keys] = [found(ROW_ID), found(PLAIN_KEY)];
  return { log, logHash: head.log_hash, rows, head, ids, keys: keys.length === ids.length ? keys : undefined };
}
