import { join } from "node:path";
import { agentsWith } from "../../agents";
import { BUNDLES } from "../../agents/setup/launcher";
import { attempt, type Failure } from "../../platform/errors";
import { findProjectRoot } from "../../project/root";
import { readSettings } from "../../project/settings";
import type { AgentId, SessionSummary } from "../../sessions/session";
import { listBatons } from "../batons/batons";
import { readLedger } from "../batons/ledger";
import { ledgerPath } from "../batons/repository";
import type { Notice } from "../extract/publish";
import { hooksAreOff } from "../hooks/event";
import { readSessionNotes } from "../hooks/notes";
import { failuresPath, type HookFailure, parseFailures, type SessionNote } from "../hooks/state";
import type { Ports } from "../ports";
import { type AgentSetup, inspectAgent } from "../setup/inspect";
import { readRecord } from "../setup/record";
import { launcherOf, planRuntime, type Runtime, runtimeFolder } from "../setup/runtime";

const FAILURES_SHOWN = 10;

type DoctorPorts = Pick<Ports, "files" | "environment" | "sessions" | "now">;

export interface AgentHealth extends AgentSetup {
  /** ISO time at which one of its hooks last ran. */
  readonly last_hook: string | null;
}

export type Problem =
  | { readonly code: "failure"; readonly failure: Failure }
  | { readonly code: "incomplete" | "outdated"; readonly agent: AgentId }
  | { readonly code: "launcher-missing" | "runtime-gone" | "damaged-batons"; readonly path: string }
  | Extract<Notice, { code: "reader-outdated" }>
  | { readonly code: "runtime-differs" | "hooks-off" };

export interface DoctorReport {
  readonly version: string;
  readonly state_folder: string;
  readonly project_root: string;
  /** Null until an agent is set up. */
  readonly launcher: string | null;
  readonly agents: readonly AgentHealth[];
  /** For this project, by agent. */
  readonly sessions: Readonly<Partial<Record<AgentId, number>>>;
  readonly open_batons: number;
  readonly problems: readonly Problem[];
  /** The latest, newest first. */
  readonly hook_failures: readonly HookFailure[];
}

/** What is installed, found and broken. Changes nothing. */
export async function diagnose(
  ports: DoctorPorts,
  { cwd, runtime }: { readonly cwd: string; readonly runtime: Runtime },
): Promise<DoctorReport> {
  const problems: Problem[] = [];
  const noting = async <T>(reading: Promise<T>): Promise<T | undefined> => {
    const { value, failure } = await attempt(reading);
    if (failure) problems.push({ code: "failure", failure });
    return value;
  };
  const { files, environment } = ports;
  const root = await findProjectRoot(ports, cwd);
  const notes = (await noting(readSessionNotes(ports))) ?? [];
  const agents = await Promise.all(agentsWith("setup").map((agent) => healthOf(ports, agent, notes)));
  const inUse = agents.some(({ installed }) => installed);

  problems.push(...agents.flatMap(problemsOf));
  if (inUse) problems.push(...((await noting(runtimeProblems(ports, runtime))) ?? []));
  if (hooksAreOff(environment.variables)) problems.push({ code: "hooks-off" });
  await noting(readSettings(ports, root));
  const ledger = await noting(readLedger(ports));
  if (ledger?.damaged) problems.push({ code: "damaged-batons", path: ledgerPath(ports) });

  for (const failure of await ports.sessions.unreadable()) problems.push({ code: "failure", failure });
  const sessions: Partial<Record<AgentId, number>> = {};
  for (const summary of (await noting(ports.sessions.list([root]))) ?? []) {
    if (!sessions[summary.agent]) problems.push(...(await readerProblems(ports, summary)));
    sessions[summary.agent] = (sessions[summary.agent] ?? 0) + 1;
  }
  const failures = parseFailures((await noting(files.readUtf8(failuresPath(environment.stateFolder)))) ?? "");
  return {
    version: runtime.version,
    state_folder: environment.stateFolder,
    project_root: root,
    launcher: inUse ? launcherOf(ports).script : null,
    agents,
    sessions,
    open_batons: (ledger && (await noting(listBatons(ports, { cwd }))))?.length ?? 0,
    problems,
    hook_failures: failures.slice(-FAILURES_SHOWN).reverse(),
  };
}

/** An agent's newest session shows whether its reader still understands the client. */
async function readerProblems({ sessions }: DoctorPorts, { agent, path }: SessionSummary): Promise<Problem[]> {
  const { value, failure } = await attempt(sessions.read(path));
  if (failure?.code === "newer-transcript") return [{ code: "failure", failure }];
  return value?.unread ? [{ code: "reader-outdated", agent, ...value.unread }] : [];
}

async function healthOf(ports: DoctorPorts, agent: AgentId, notes: readonly SessionNote[]): Promise<AgentHealth> {
  return {
    ...(await inspectAgent(ports, agent)),
    last_hook: notes.find((note) => note.agent === agent)?.seenAt ?? null,
  };
}

function problemsOf({ agent, installed, parts }: AgentHealth): Problem[] {
  const broken = new Map(parts.flatMap(({ path, failure }) => (failure ? [[path, failure] as const] : [])));
  const problems = [...broken.values()].map((failure): Problem => ({ code: "failure", failure }));
  if (installed && parts.some(({ state }) => state === "absent")) problems.push({ code: "incomplete", agent });
  else if (parts.some(({ state }) => state === "outdated")) problems.push({ code: "outdated", agent });
  return problems;
}

async function runtimeProblems(ports: DoctorPorts, runtime: Runtime): Promise<Problem[]> {
  const record = await readRecord(ports);
  const needed = [
    launcherOf(ports).script,
    ...(record?.bundles ?? BUNDLES).map((name) => join(runtimeFolder(ports), "dist", name)),
  ];
  for (const path of needed) if (!(await ports.files.stat(path))) return [{ code: "launcher-missing", path }];
  if (record && !(await ports.files.stat(record.executable)))
    return [{ code: "runtime-gone", path: record.executable }];
  return (await planRuntime(ports, runtime, record)).writes.length > 0 ? [{ code: "runtime-differs" }] : [];
}
