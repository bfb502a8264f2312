// A LOG and its manifest as bytes.
import { encodeInBatches } from "../platform/batches";
import { hashContent } from "../platform/hash";
import type { ManifestHead, ManifestItem } from "./manifest";

export const MANIFEST_VERSION = 2;

const ROOM_PER_ROW = 1500;
export const ROWS_START = Buffer.from(',\n  "items": [');
export const ROWS_END = Buffer.from("\n  ]\n}\n");

/** All that the two files say of the items. */
export interface EncodedItems {
  readonly log: Buffer;
  readonly logHash: string;
  /** The manifest's `items`, one to a line. */
  readonly rows: Buffer;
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
