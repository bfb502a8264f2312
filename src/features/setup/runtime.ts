import { dirname, join } from "node:path";
import { version } from "../../../package.json";
import { commandFiles, type Launcher, launcherBatch, launcherIn, launcherScript } from "../../agents/setup/launcher";
import { HandoffError, orNothing } from "../../platform/errors";
import { findProgram, runProgram } from "../../platform/programs";
import type { SetupPorts, SetupRecord } from "./record";

const NODE_TRIAL_MS = 10_000;

/** The Handoff that is running, which set-up copies: an extension's folder is renamed by every update. */
export interface Runtime {
  /** Holds `dist`. */
  readonly packageFolder: string;
  readonly executable: string;
  readonly version: string;
}

export interface RuntimePlan {
  /** What to record once it is written. */
  readonly copy: Omit<SetupRecord, "originals">;
  /** Only what differs from the disk. */
  readonly writes: readonly { readonly path: string; readonly content: Uint8Array; readonly executable?: boolean }[];
}

export function launcherOf({ environment }: SetupPorts): Launcher {
  return launcherIn(environment.stateFolder, environment.platform);
}

export function runtimeFolder({ environment }: SetupPorts): string {
  return join(environment.stateFolder, "runtime");
}

export async function planRuntime(ports: SetupPorts, runtime: Runtime, record?: SetupRecord): Promise<RuntimePlan> {
  const { files, environment } = ports;
  const executable = await chooseExecutable(ports, runtime, record);
  const folder = runtimeFolder(ports);
  const targets = { stateFolder: environment.stateFolder, executable, entry: join(folder, "dist", "cli.js") };
  const { script, batch } = launcherOf(ports);
  const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

  const bundles = commandFiles((await files.list(join(runtime.packageFolder, "dist"))).map(({ name }) => name));
  const wanted = [
    ...(await packageFiles(ports, runtime, bundles)).map(({ name, content }) => ({
      path: join(folder, name),
      content,
    })),
    { path: join(folder, "package.json"), content: encode(`{ "type": "commonjs" }\n`) },
    { path: script, content: encode(launcherScript(targets)), executable: true },
    ...(batch ? [{ path: batch, content: encode(launcherBatch(targets)) }] : []),
  ];
  const writes = [];
  for (const file of wanted) {
    const present = await files.readBytes(file.path);
    if (!present || Buffer.compare(present, file.content) !== 0) writes.push(file);
  }
  return { copy: { version: runtime.version, executable, bundles }, writes };
}

async function chooseExecutable(ports: SetupPorts, runtime: Runtime, record?: SetupRecord): Promise<string> {
  const { files, environment } = ports;
  // Two editors and a terminal may share the copy, and must not take turns at rewriting the launcher.
  const known = record && (await files.stat(record.executable)) ? record.executable : runtime.executable;
  // On Windows the editor's updater ends every process of its executable, an agent's MCP server included.
  const isEditor = environment.platform === "win32" && !/(?:^|[\\/])node(?:\.exe)?$/i.test(known);
  return (isEditor ? await capableNode(ports) : undefined) ?? known;
}

/** The Node on the PATH, if it can do all that the editor's own can: reading SQLite is the most recent need. */
async function capableNode({ environment }: SetupPorts): Promise<string | undefined> {
  const node = await findProgram("node", environment);
  if (!node || node.args.length > 0) return undefined;
  const { home: cwd, variables } = environment;
  const trial = { cwd, variables, input: 'require("node:sqlite")', signal: AbortSignal.timeout(NODE_TRIAL_MS) };
  return (await orNothing(runProgram(node, trial), DOMException))?.code === 0 ? node.path : undefined;
}

async function packageFiles(
  { files }: SetupPorts,
  { packageFolder }: Runtime,
  bundles: readonly string[],
): Promise<{ name: string; content: Uint8Array }[]> {
  const translations = (await files.list(join(packageFolder, "l10n"))).filter(({ kind }) => kind === "file");
  const names = [...bundles.map((name) => join("dist", name)), ...translations.map(({ name }) => join("l10n", name))];
  return Promise.all(
    names.map(async (name) => {
      const path = join(packageFolder, name);
      const content = await files.readBytes(path);
      if (!content) throw new HandoffError({ code: "not-found", path });
      return { name, content };
    }),
  );
}

/** Keeps the files of the copy that it replaces, which a running MCP server may still load, and removes older ones. */
export async function writeRuntime(ports: SetupPorts, plan: RuntimePlan, replaced?: SetupRecord): Promise<void> {
  const { files } = ports;
  const within = ports.environment.stateFolder;
  if (plan.writes.length === 0) return;
  for (const { path, content, executable } of plan.writes) {
    await files.write(path, content, { within, private: true, executable });
  }
  const dist = join(runtimeFolder(ports), "dist");
  const kept = new Set([...plan.copy.bundles, ...(replaced?.bundles ?? [])]);
  for (const { name } of await files.list(dist)) if (!kept.has(name)) await files.remove(join(dist, name), { within });
}

export async function removeRuntime(ports: SetupPorts): Promise<void> {
  const within = ports.environment.stateFolder;
  await ports.files.remove(dirname(launcherOf(ports).script), { within });
  await ports.files.remove(runtimeFolder(ports), { within });
}

/** The Handoff that is running. In the editor, the editor's own executable stands in for Node. */
export function currentRuntime(): Runtime {
  // Every bundle lies directly in `dist`.
  return { packageFolder: dirname(__dirname), executable: process.execPath, version };
}
