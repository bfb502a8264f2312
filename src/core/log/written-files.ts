import { type EncodedItems, ROWS_END, ROWS_START } from "./encoded";
import { hashContent } from "./hash";
import { type ManifestHead, type ManifestItem, parseManifest } from "./manifest";

const ROW_ID = /^ {4}\{"id":"([a-z]\d{1,9})"/;

/** A LOG and a manifest that are provably as they were written together. */
export interface WrittenFiles extends EncodedItems {
  readonly head: ManifestHead;
  readonly ids: readonly string[];
  /** Whether the rows have the keys of the first items, which the LOG does not show. A key beyond ASCII is never found. */
  hasKeysOf(items: readonly Pick<ManifestItem, "key">[]): boolean;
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
  const lines = rows.toString("latin1").split("\n").slice(1);
  const ids = lines.map((line) => ROW_ID.exec(line)?.[1]);
  if (!ids.every((id) => id !== undefined)) return undefined;
  const hasKeysOf: WrittenFiles["hasKeysOf"] = (read) =>
    lines.every((line, index) =>
      line.startsWith(`,"key":${JSON.stringify(read[index]?.key)},`, line.indexOf(',"key":')),
    );
  return { log, logHash: head.log_hash, rows, head, ids, hasKeysOf };
}
