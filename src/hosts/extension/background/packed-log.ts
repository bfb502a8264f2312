import { constants, gunzipSync, gzipSync } from "node:zlib";
import type { LogItem } from "../../../log/item";
import { hashContent } from "../../../platform/hash";

/**
 * A LOG as it travels from the worker, through the extension host, to a page. Bytes pass each hop as they are, where
 * objects would be rebuilt. Each hop still copies them, so they are compressed.
 */
export interface PackedLog {
  /** The same for the same items. */
  readonly digest: string;
  /** The items as gzipped JSON. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

export function packLog(items: readonly LogItem[]): PackedLog {
  const bytes = gzipSync(JSON.stringify(items), { level: constants.Z_BEST_SPEED });
  // A short Buffer is a view of a larger one, all of which would be sent.
  return { digest: hashContent(bytes), bytes: new Uint8Array(bytes) };
}

export function unpackLog({ bytes }: PackedLog): LogItem[] {
  return JSON.parse(gunzipSync(bytes).toString()) as LogItem[];
}
