import type { AgentId } from "../sessions/session";
import type { Agent, AgentProcess, ProcessPorts, Setup } from "./agent";
import { claudeCode } from "./claude-code";
import { cline } from "./cline";
import { codex } from "./codex";
import { copilot } from "./copilot";
import { cursor } from "./cursor";
import type { Dialect } from "./dialect";
import { gemini } from "./gemini";
import { opencode } from "./opencode";
import { pi } from "./pi";
import { qwen } from "./qwen";
import { vscodeChat } from "./vscode-chat";

/** Every agent that Handoff knows, in the order in which lists show them. */
export const AGENTS: readonly Agent[] = [
  claudeCode,
  codex,
  gemini,
  copilot,
  vscodeChat,
  opencode,
  cursor,
  qwen,
  pi,
  cline,
];

/** Undefined for an id that only a later release knows. */
export function findAgent(id: AgentId | undefined): Agent | undefined {
  return AGENTS.find((agent) => agent.id === id);
}

export function agentName(id: AgentId): string {
  return findAgent(id)?.name ?? id;
}

/** The ids of the agents that support a part. */
export function agentsWith(part: "hooks" | "setup" | "headless" | "terminal"): AgentId[] {
  return AGENTS.filter((agent) => agent[part]).map(({ id }) => id);
}

/** Throws for an agent that has no hooks. */
export function dialectOf(id: AgentId): Dialect {
  const dialect = findAgent(id)?.hooks;
  if (!dialect) throw new RangeError(`--agent must be one of ${agentsWith("hooks").join(", ")}`);
  return dialect;
}

/** Throws for an agent that cannot be set up. */
export function setupOf(id: AgentId): Setup {
  const setup = findAgent(id)?.setup;
  if (!setup) throw new RangeError(`${id} cannot be set up`);
  return setup;
}

/** The running processes of the agents that list theirs. */
export async function runningAgents(ports: ProcessPorts): Promise<(AgentProcess & { readonly agent: AgentId })[]> {
  const found = AGENTS.map(async ({ id, caller }) =>
    ((await caller?.processes?.(ports)) ?? []).map((running) => ({ ...running, agent: id })),
  );
  return (await Promise.all(found)).flat();
}
