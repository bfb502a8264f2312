// The search index on disk: for each session, its terms and its items as two gzip files in the state folder. Each is
// written whole and atomically, so readers need no lock, and gzip's checksum tells when one is damaged.
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { version } from "../../../package.json";
import type { LogItem } from "../../log/item";
import { sessionName } from "../../log/layout";
import { oldestKept } from "../../log/log-store";
import type { StatePorts } from "../../log/session-state";
import type { System } from "../../platform/environment";
import { orNothing } from "../../platform/errors";
import { READER_REVISION } from "../../sessions/cache";
import type { Shard } from "./shard";

/** Raise the last number when terms or shards change between two releases. */
const REVISION = `${version} ${READER_REVISION} 1`;

interface Parts {
  readonly terms: Shard;
  readonly items: readonly LogItem[];
}

const folderOf = ({ environment }: StatePorts): string => join(environment.stateFolder, "search");
const pathOf = (ports: StatePorts, session: string, part: keyof Parts | "forgotten"): string =>
  join(folderOf(ports), `${sessionName(session)}.${part}`);

/** Undefined when the file is absent, damaged, of another release, or was made from a source with another `stamp`. */
export async function readPart<Part extends keyof Parts>(
  ports: StatePorts,
  session: string,
  part: Part,
  stamp?: string,
): Promise<Parts[Part] | undefined> {
  const bytes = await orNothing(ports.files.readBytes(pathOf(ports, session, part)));
  try {
    const stored = JSON.parse(gunzipSync(bytes ?? "").toString()) as Record<string, unknown>;
    return stored.revision === REVISION && (stamp ?? stored.stamp) === stored.stamp
      ? (stored.value as Parts[Part])
      : undefined;
  } catch {
    return undefined;
  }
}

/** A state folder that cannot be written only makes each search as slow as the first. */
export async function writeParts(ports: StatePorts, stamp: string, parts: Parts): Promise<void> {
  const options = { within: ports.environment.stateFolder, private: true };
  for (const part of ["items", "terms"] as const) {
    const content = gzipSync(JSON.stringify({ revision: REVISION, stamp, value: parts[part] }));
    await orNothing(ports.files.write(pathOf(ports, parts.terms.session, part), content, options));
  }
}

/** The names of the sessions that are indexed, or of those that were forgotten. */
export async function sessionsWith(ports: StatePorts, part: "items" | "forgotten"): Promise<string[]> {
  const entries = (await orNothing(ports.files.list(folderOf(ports)))) ?? [];
  return entries.flatMap(({ name }) => (name.endsWith(`.${part}`) ? name.slice(0, -part.length - 1) : []));
}

/** A forgotten session leaves only an empty file, which keeps it from being indexed again. */
export async function setForgotten(ports: StatePorts, session: string, forgotten: boolean): Promise<void> {
  const within = { within: ports.environment.stateFolder };
  if (!forgotten) return ports.files.remove(pathOf(ports, session, "forgotten"), within);
  await ports.files.write(pathOf(ports, session, "forgotten"), "", { ...within, private: true });
  for (const part of ["terms", "items"] as const) await ports.files.remove(pathOf(ports, session, part), within);
}

/** Removes what was indexed longer ago than working LOGs are kept. A session that is still there is indexed again. */
export async function pruneIndex(ports: System): Promise<void> {
  const { files, environment } = ports;
  for (const { name } of await files.list(folderOf(ports))) {
    const path = join(folderOf(ports), name);
    const info = name.endsWith(".forgotten") ? undefined : await files.stat(path);
    if (info && info.modifiedMs < oldestKept(ports)) await files.remove(path, { within: environment.stateFolder });
  }
}

/** Items of indexed sessions by ids such as `d3@1a2b3c4d`. `wanted` has the plain ids of each prefix that one session has. */
export async function readIndexedItems(
  ports: StatePorts,
  wanted: ReadonlyMap<string, ReadonlySet<string>>,
): Promise<Record<string, LogItem>> {
  const names = wanted.size > 0 ? await sessionsWith(ports, "items") : [];
  const found: Record<string, LogItem> = {};
  for (const [prefix, ids] of wanted) {
    const [name, rival] = names.filter((one) => one.startsWith(prefix));
    const items = name !== undefined && rival === undefined ? await readPart(ports, name, "items") : undefined;
    for (const item of items ?? []) if (ids.has(item.id)) found[`${item.id}@${prefix}`] = item;
  }
  return found;
}
