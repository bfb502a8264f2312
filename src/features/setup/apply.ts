import { basename, dirname, join } from "node:path";
import { agentsWith, setupOf } from "../../agents";
import { isInside, samePath } from "../../platform/paths";
import { inspectAgent, partsOf, readConfig } from "./inspect";
import { changesNothing, type SetupChange, planSetup, type SetupInput, type SetupPlan } from "./plan";
import { readRecord, recordPath, type SetupPorts, writeRecord } from "./record";
import { planRuntime, removeRuntime, type Runtime, writeRuntime } from "./runtime";

export interface SetupResult extends SetupPlan {
  /** Holds a copy of each file as it was. */
  readonly backupFolder?: string;
}

/** Plans afresh and then writes, since a running agent may have changed its files while the user read the plan. */
export function applySetup(ports: SetupPorts, input: SetupInput): Promise<SetupResult> {
  return ports.files.withLock(recordPath(ports), async () => {
    const plan = await planSetup(ports, input);
    if (changesNothing(plan)) return plan;
    const folder = join(ports.environment.stateFolder, "backups", ports.now().toISOString().replaceAll(":", "-"));
    const copies = new Map<SetupChange, string | null>();
    for (const change of plan.changes) copies.set(change, await backUp(ports, folder, change));

    if (input.action === "install") await recordInstall(ports, input.runtime, copies);
    for (const change of plan.changes) await writeChange(ports, change);
    if (input.action === "uninstall") await recordRemoval(ports, input);
    return [...copies.values()].some(Boolean) ? { ...plan, backupFolder: folder } : plan;
  });
}

async function backUp(ports: SetupPorts, folder: string, { agent, path, before }: SetupChange): Promise<string | null> {
  if (before === undefined) return null;
  const copy = join(folder, agent, basename(path));
  await ports.files.write(copy, before, { within: ports.environment.stateFolder, private: true });
  return copy;
}

/** Comes before the agents' files, so that none of them ever names a launcher that is not there. */
async function recordInstall(
  ports: SetupPorts,
  runtime: Runtime,
  copies: ReadonlyMap<SetupChange, string | null>,
): Promise<void> {
  const record = await readRecord(ports);
  const plan = await planRuntime(ports, runtime, record);
  const originals = { ...record?.originals };
  for (const [{ path, replacesForeign }, backup] of copies) {
    if (replacesForeign || !(path in originals)) originals[path] = backup;
  }
  await writeRuntime(ports, plan, record);
  await writeRecord(ports, { ...plan.copy, originals });
}

/** The launcher goes with the last file that calls it. */
async function recordRemoval(ports: SetupPorts, { agents }: SetupInput): Promise<void> {
  const record = await readRecord(ports);
  if (!record) return;
  const cleaned = agents.flatMap((agent) => partsOf(ports, agent));
  const left = Object.entries(record.originals).filter(([path]) => !cleaned.some((part) => part.path === path));
  const inUse = (await Promise.all(agentsWith("setup").map((agent) => inspectAgent(ports, agent)))).some(
    ({ installed }) => installed,
  );
  if (inUse || left.length > 0) return writeRecord(ports, { ...record, originals: Object.fromEntries(left) });
  await removeRuntime(ports);
  await ports.files.remove(recordPath(ports), { within: ports.environment.stateFolder });
}

async function writeChange(ports: SetupPorts, { agent, path, before, after }: SetupChange): Promise<void> {
  const { files } = ports;
  // Settings are often links into a dotfiles repository. They are the user's own, so the link is followed and kept.
  const target = await files.realPath(path);
  if (after !== undefined)
    return files.write(target, after, { within: dirname(target), private: before === undefined });

  await files.remove(path, { within: dirname(path) });
  const top = setupOf(agent).folder(ports.environment);
  for (let folder = dirname(path); isInside(top, folder) && !samePath(top, folder); folder = dirname(folder)) {
    const entry = (await files.list(dirname(folder))).find(({ name }) => name === basename(folder));
    if (entry?.kind !== "folder" || (await files.list(folder)).length > 0) return;
    await files.remove(folder, { within: top });
  }
}

/**
 * After an update, renews the copy of Handoff and the skills that nobody edited. It touches no settings file,
 * never goes back a version, and does nothing unless an agent is set up. Returns whether it wrote anything.
 */
export async function refreshSetup(ports: SetupPorts, runtime: Runtime): Promise<boolean> {
  if (!(await readRecord(ports))) return false;
  return ports.files.withLock(recordPath(ports), async () => {
    const record = await readRecord(ports);
    if (!record || record.version.localeCompare(runtime.version, "en", { numeric: true }) > 0) return false;
    const plan = await planRuntime(ports, runtime, record);
    if (plan.writes.length === 0 && runtime.version === record.version) return false;

    for (const agent of agentsWith("setup")) {
      const skill = partsOf(ports, agent).find(({ kind }) => kind === "skill");
      if (!skill || !(skill.path in record.originals)) continue;
      const before = await readConfig(ports, skill.path);
      if (skill.state(before) !== "outdated") continue;
      await writeChange(ports, { agent, path: skill.path, before, after: skill.add(before) });
    }
    await writeRuntime(ports, plan, record);
    await writeRecord(ports, { ...record, ...plan.copy });
    return true;
  });
}
