import { hashContent } from "../platform/hash";
import { type EncodedItems, ROWS_END, ROWS_START } from "./encoded";
import { type ManifestHead, parseManifest } from "./manifest";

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
