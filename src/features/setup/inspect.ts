import { join } from "node:path";
import { setupOf } from "../../agents";
import { type Part, type PartKind, type PartState, refuse } from "../../agents/setup/part";
import { type Failure, HandoffError, orNothing } from "../../platform/errors";
import type { AgentId } from "../../sessions/session";
import type { SetupPorts } from "./record";
import { launcherOf } from "./runtime";

export const BYTE_ORDER_MARK = "\ufeff";

export interface InspectedPart {
  readonly kind: PartKind;
  /** The file that the state is about. */
  readonly path: string;
  readonly state: PartState | "broken";
  readonly failure?: Failure;
}

export function partsOf(ports: SetupPorts, agent: AgentId): Part[] {
  return setupOf(agent).parts(ports.environment, launcherOf(ports));
}

export interface AgentSetup {
  readonly agent: AgentId;
  readonly folder: string;
  /** Whether that folder exists, as it does once the agent has been used. */
  readonly found: boolean;
  /** Whether any part is Handoff's. */
  readonly installed: boolean;
  readonly parts: readonly InspectedPart[];
}

/** An agent's set-up as it is on disk. A file that cannot be read is reported, not thrown. */
export async function inspectAgent(ports: SetupPorts, agent: AgentId): Promise<AgentSetup> {
  const inspect = async (part: Part): Promise<InspectedPart> => {
    try {
      return await inspectPart(ports, agent, part, await readConfig(ports, part.path));
    } catch (error) {
      if (!(error instanceof HandoffError)) throw error;
      return { kind: part.kind, path: part.path, state: "broken", failure: error.failure };
    }
  };
  const folder = setupOf(agent).folder(ports.environment);
  const parts = await Promise.all(partsOf(ports, agent).map(inspect));
  const found = (await orNothing(ports.files.stat(folder))) !== undefined;
  const installed = parts.some(({ state }) => state === "installed" || state === "outdated");
  return { agent, folder, found, installed, parts };
}

/** A skill would hide a custom command of the same name, so such a command counts as someone's skill. */
export async function inspectPart(
  ports: SetupPorts,
  agent: AgentId,
  part: Part,
  text: string | undefined,
): Promise<InspectedPart> {
  const setup = setupOf(agent);
  const found = { kind: part.kind, path: part.path, state: part.state(withoutMark(text)) };
  if (found.state !== "absent" || part.kind !== "skill" || !setup.rivalCommand) return found;
  const rival = join(setup.folder(ports.environment), setup.rivalCommand);
  return (await ports.files.stat(rival)) ? { ...found, path: rival, state: "foreign" } : found;
}

/** Exactly as on disk. Another encoding is refused, as writing the file back would change it. */
export async function readConfig({ files }: SetupPorts, path: string): Promise<string | undefined> {
  const bytes = await files.readBytes(path);
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return refuse(path, "not UTF-8");
  }
}

export function withoutMark(text: string | undefined): string | undefined {
  return text?.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}
