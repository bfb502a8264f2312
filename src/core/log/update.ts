import { cleanText } from "../agents/clean-text";
import type { Session } from "../session/session";
import { anchorOf } from "./anchor";
import { itemOfEntry } from "./entry-item";
import { hashContent } from "./hash";
import { joinRecords, recordItems } from "./ids";
import { sessionName } from "./layout";
import { encodeLog } from "./log-file";
import { encodeManifest, type Manifest, MANIFEST_VERSION } from "./manifest";
import { matchItems } from "./match";
import { prospectiveOf } from "./prospective";
import { manifestItemOf, type RecordedItem, type StoredItems, textlessItem } from "./stored-log";

/** The items read from a transcript, under the ids of the session's earlier records. Those come in order of authority. */
export function updateItems(read: readonly RecordedItem[], records: readonly StoredItems[]): RecordedItem[] {
  return recordItems(records.map(knownItems).reduce(joinRecords, []), read);
}

/** Text that Handoff did not write itself has never been redacted, and neither has its anchor. */
function knownItems({ items, unlisted, intact }: StoredItems): readonly RecordedItem[] {
  if (intact) return [...items, ...unlisted];
  return items.map((item) => {
    const parts = item.parts.map(({ role, text }) => ({ role, text: cleanText(text) }));
    const hadSecret = parts[0]?.text !== item.parts[0]?.text;
    return { ...item, parts, anchor: hadSecret && !item.damaged ? anchorOf(parts) : cleanText(item.anchor) };
  });
}

export interface ManifestFacts {
  readonly logPath: string;
  readonly now: Date;
  /** The manifest that this one replaces. */
  readonly earlier?: Manifest;
}

export function manifestOf(session: Session, items: readonly RecordedItem[], facts: ManifestFacts): Manifest {
  const { earlier } = facts;
  const transcriptIsGone = session.entries.length === 0;
  return {
    format_version: MANIFEST_VERSION,
    session: session.id,
    agent: session.agent,
    title: session.title,
    cwd: session.cwd,
    transcripts: [...session.transcripts],
    generated_unix: Math.floor(facts.now.getTime() / 1000),
    log_path: facts.logPath,
    scope: earlier?.scope,
    prospective: earlier && transcriptIsGone ? earlier.prospective : prospectiveOf(session, items),
    snapshot: earlier?.snapshot,
    items: items.map(manifestItemOf),
  };
}

/** A LOG and its manifest, as the files hold them. */
export interface EncodedLog {
  readonly log: Uint8Array;
  readonly logHash: string;
  readonly manifest: Uint8Array;
}

export function encodeFiles(items: readonly RecordedItem[], manifest: Manifest): EncodedLog {
  const log = encodeLog(sessionName(manifest.session), items);
  const logHash = hashContent(log);
  return { log, logHash, manifest: encodeManifest({ ...manifest, log_hash: logHash }) };
}

/** How many of the session's gated entries a manifest lacks. */
export function countUnlisted(session: Session, manifest: Manifest | undefined): number {
  const keys = new Set(manifest?.items.map((item) => item.key));
  const isSaid = ({ kind }: { readonly kind: string }): boolean => /^(?:direction|answer|rejection)$/.test(kind);
  const fresh = session.entries.filter((entry) => !keys.has(entry.key) && isSaid(entry)).map(itemOfEntry);
  if (fresh.length === 0) return 0;
  // What the manifest names by no key of this read may be the same items, as another reader saw them.
  const read = new Set(session.entries.map((entry) => entry.key));
  const others = (manifest?.items ?? []).filter((item) => item.key === undefined || !read.has(item.key));
  const matches = matchItems(others.map(textlessItem), fresh);
  return fresh.filter((item, index) => item.gate && !matches[index]).length;
}
