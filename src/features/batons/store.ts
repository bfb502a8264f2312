import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { orNothing } from "../../platform/errors";
import { conform, parseEditedJson } from "../../platform/json";
import { samePath } from "../../platform/paths";
import { findProjectRoot } from "../../project/root";
import type { Ports } from "../ports";
import { type Baton, BATON_FORMAT_VERSION } from "./baton";
import { followHandoff } from "./follow-handoff";
import { type Ledger, readLedger, writeLedger } from "./ledger";
import { asOf, newestFirst } from "./lifecycle";
import { ledgerPath, repositoryKey, sharedFolder } from "./repository";
import { sharedBatonFrom, sharedBatonText } from "./shared";

export type StorePorts = Pick<Ports, "environment" | "files" | "now">;

const SHARED_LIMIT_BYTES = 2 ** 18;
const SHARED_FILES_READ = 1_000;
const knownVersion = z.object({ format_version: z.literal(BATON_FORMAT_VERSION) });

/** Where a caller stands, which decides the batons that it sees. */
export interface Place {
  readonly cwd: string;
  readonly projectRoot: string;
  readonly repository: string;
}

export async function placeOf(ports: StorePorts, folder: string, knownRoot?: string): Promise<Place> {
  const cwd = await ports.files.realPath(resolve(folder));
  const projectRoot = knownRoot ?? (await findProjectRoot(ports, cwd));
  return { cwd, projectRoot, repository: await repositoryKey(ports, projectRoot) };
}

/** The batons of a place in every state, newest first. */
export async function readBatons(ports: StorePorts, place: Place): Promise<Baton[]> {
  return visibleBatons(ports, place, await readLedger(ports));
}

export interface BatonChange<Result> {
  readonly result: Result;
  /** New batons, and new states of known ones. */
  readonly put?: readonly Baton[];
  readonly remove?: readonly Baton[];
}

/** Decides and writes under one lock, which is what makes a baton single-use across processes. */
export function changeBatons<Result>(
  ports: StorePorts,
  place: Place,
  decide: (batons: readonly Baton[]) => BatonChange<Result>,
): Promise<Result> {
  return ports.files.withLock(ledgerPath(ports), async () => {
    const ledger = await readLedger(ports);
    const { result, put = [], remove = [] } = decide(await visibleBatons(ports, place, ledger));
    if (put.length + remove.length === 0) return result;

    const within = { within: place.projectRoot };
    const fileOf = (baton: Baton): string => join(sharedFolder(place.projectRoot), `${baton.id}.json`);
    for (const baton of put) if (baton.shared) await ports.files.write(fileOf(baton), sharedBatonText(baton), within);
    for (const baton of remove) if (baton.shared) await ports.files.remove(fileOf(baton), within);

    const untouched = ledger.batons.filter((known) => ![...put, ...remove].some((baton) => isSame(baton, known)));
    const recorded = put.filter((baton) => !baton.shared || baton.state !== "open");
    await writeLedger(ports, { ...ledger, batons: [...recorded, ...untouched] });
    return result;
  });
}

function isSame(a: Baton, b: Baton): boolean {
  return a.id === b.id && a.shared === b.shared && samePath(a.repository, b.repository);
}

async function visibleBatons(ports: StorePorts, place: Place, ledger: Ledger): Promise<Baton[]> {
  // A session started above its project leaves a baton that the next one, started there too, must find.
  const personal = ledger.batons.filter(
    ({ shared, repository, cwd }) =>
      !shared && (samePath(repository, place.repository) || (cwd !== null && samePath(cwd, place.cwd))),
  );
  const shared = (await readSharedBatons(ports, place))
    .filter(({ id }) => !personal.some((baton) => baton.id === id))
    .map((baton) => (baton.state === "open" ? closedInThisClone(baton, ledger) : baton));
  return newestFirst([...(await Promise.all(personal.map((baton) => followHandoff(ports, baton)))), ...shared]);
}

/** Another worktree has its own copy of the file, which still says open until the change is committed. */
function closedInThisClone(baton: Baton, ledger: Ledger): Baton {
  const closed = ledger.batons.find((known) => isSame(known, baton) && known.expires_at === baton.expires_at);
  return closed ? { ...closed, project_root: baton.project_root, handoff_path: baton.handoff_path } : baton;
}

/** Skips links, files that are not batons, and batons of a later format. */
async function readSharedBatons({ files, now }: StorePorts, place: Place): Promise<Baton[]> {
  const folder = sharedFolder(place.projectRoot);
  if (!(await files.contains(place.projectRoot, folder))) return [];
  const entries = (await files.list(folder)).filter(({ name, kind }) => kind === "file" && name.endsWith(".json"));
  const batons: Baton[] = [];
  for (const { name } of entries.slice(0, SHARED_FILES_READ)) {
    const text = await orNothing(files.readText(join(folder, name), SHARED_LIMIT_BYTES));
    const json = parseEditedJson(text ?? "");
    if ("reason" in json || "reason" in conform(knownVersion, json.value)) continue;
    const baton = sharedBatonFrom(json.value, { repository: place.repository, project_root: place.projectRoot });
    if (baton && name === `${baton.id}.json`) batons.push(asOf(baton, now()));
  }
  return batons;
}
