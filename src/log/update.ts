import { hashContent } from "../platform/hash";
import { cleanStrings, cleanText } from "../secrets/clean-text";
import { agreeAroundSecrets } from "../secrets/marker";
import type { Session } from "../sessions/session";
import { type EncodedItems, encodeRows, type WrittenFiles } from "./encoded";
import { itemOfEntry, unnumberedItem } from "./entry-item";
import { idSource, joinRecords, recordItems } from "./ids";
import { ID_PREFIXES, itemText } from "./item";
import { sessionName } from "./layout";
import { continuesLog, encodeLog } from "./log-file";
import { type Manifest, MANIFEST_VERSION, type ManifestHead } from "./manifest";
import { matchItems } from "./match";
import { prospectiveOf } from "./prospective";
import {
  anchorOf,
  type KeyedItem,
  manifestItemOf,
  type RecordedItem,
  type StoredItems,
  textlessItem,
} from "./stored-log";
import { workOf } from "./work-of";

/** A session's items under their ids. */
export interface NumberedItems {
  readonly items: readonly KeyedItem[];
  readonly encoded: EncodedItems;
  /** A statement has other words than it had, as when a better reader trims it, so the earlier LOG must be kept. */
  readonly reworded?: boolean;
}

/** Numbers a session's entries with the ids of its earlier records. Those come in order of authority. */
export function updateItems(session: Session, records: readonly StoredItems[]): NumberedItems {
  const read = session.entries.map(unnumberedItem);
  const readParts = new Set(read.map(({ parts }) => parts));
  // What the transcript no longer has may have been redacted by an older release, which knew fewer secrets.
  const known = records.map(knownItems).reduce(joinRecords, []);
  const items = recordItems(known, read).map((item) => (readParts.has(item.parts) ? item : redactedItem(item)));
  const unknown = records.map((record) => record.unknown).toReversed();
  const blocks = new Map(unknown.flatMap((record) => record.blocks));
  const unknownRows = new Map(unknown.flatMap((record) => record.rows).map((row) => [row.id, row]));
  const log = encodeLog(sessionName(session.id), items, [...blocks.values()].map(cleanText));
  const rows = encodeRows([...items.map(manifestItemOf), ...cleanStrings([...unknownRows.values()])]);
  return { items, encoded: { log, logHash: hashContent(log), rows }, reworded: isReworded(known, items) };
}

function isReworded(known: readonly RecordedItem[], items: readonly RecordedItem[]): boolean {
  const now = new Map(items.map((item) => [item.id, item]));
  return known.some((before) => {
    const [was, is] = [itemText(before), itemText(now.get(before.id) ?? before)];
    return before.gate && was !== is && !agreeAroundSecrets(was, is);
  });
}

/**
 * As `updateItems` but with nothing to parse or match, for the usual case that entries were only added at the end.
 * The ids are taken in order, which is right if the result starts with each earlier LOG. Undefined otherwise.
 */
export function appendItems(session: Session, records: readonly WrittenFiles[]): NumberedItems | undefined {
  const [longest] = records.toSorted((a, b) => b.ids.length - a.ids.length);
  const ids = longest?.ids ?? [];
  const nextId = idSource(ids);
  const items = session.entries.map((entry, index) => itemOfEntry(entry, (type) => ids[index] ?? nextId(type)));
  if (!items.every(({ id, type }) => id.startsWith(ID_PREFIXES[type]))) return undefined;
  if (!records.every(({ keys }) => keys?.every((key, index) => key === items[index]?.key))) return undefined;
  const log = encodeLog(sessionName(session.id), items);
  if (!records.every((record) => continuesLog(log, record.log))) return undefined;
  const rows = encodeRows(items.slice(ids.length).map(manifestItemOf), longest?.rows);
  return { items, encoded: { log, logHash: hashContent(log), rows } };
}

/** Text that Handoff did not write itself has never been redacted, and neither has its anchor. */
function knownItems({ items, unlisted, intact }: StoredItems): readonly RecordedItem[] {
  return intact ? [...items, ...unlisted] : items.map(redactedItem);
}

function redactedItem(item: RecordedItem): RecordedItem {
  const parts = item.parts.map(({ role, text }) => ({ role, text: cleanText(text) }));
  const hadSecret = parts[0]?.text !== item.parts[0]?.text;
  return { ...item, parts, anchor: hadSecret && !item.damaged ? anchorOf(parts) : cleanText(item.anchor) };
}

export interface ManifestFacts {
  readonly logPath: string;
  readonly now: Date;
  /** The project that the session is saved into. By default, that of the earlier manifest. */
  readonly root?: string;
  /** The manifest that this one replaces. */
  readonly earlier?: ManifestHead;
}

export function manifestHeadOf(session: Session, items: readonly KeyedItem[], facts: ManifestFacts): ManifestHead {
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
    prospective: earlier && transcriptIsGone ? cleanStrings(earlier.prospective) : prospectiveOf(session, items),
    work: transcriptIsGone
      ? cleanStrings(earlier?.work)
      : workOf(session, items, facts.root ?? earlier?.scope?.project_root),
    snapshot: earlier?.snapshot,
  };
}

/** How many of the session's gated entries a manifest lacks. */
export function countUnlisted(session: Session, manifest: Manifest | undefined): number {
  const keys = new Set(manifest?.items.map((item) => item.key));
  const isSaid = ({ kind }: { readonly kind: string }): boolean => /^(?:direction|answer|rejection)$/.test(kind);
  const fresh = session.entries.filter((entry) => !keys.has(entry.key) && isSaid(entry)).map(unnumberedItem);
  if (fresh.length === 0) return 0;
  // What the manifest names by no key of this read may be the same items, as another reader saw them.
  const read = new Set(session.entries.map((entry) => entry.key));
  const others = (manifest?.items ?? []).filter((item) => item.key === undefined || !read.has(item.key));
  const matches = matchItems(others.map(textlessItem), fresh);
  return fresh.filter((item, index) => item.gate && !matches[index]).length;
}
