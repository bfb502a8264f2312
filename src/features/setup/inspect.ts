import { join } from "node:path";
import { type Part, type PartKind, type PartState, refuse } from "../../agents/setup/part";
import { type Failure, HandoffError } from "../../platform/errors";
import type { ClientId } from "./client";
import { CLIENTS } from "./clients";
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

export function partsOf(ports: SetupPorts, agent: ClientId): Part[] {
  return CLIENTS[agent].parts(ports.environment, launcherOf(ports));
}

export interface AgentSetup {
  readonly agent: ClientId;
  readonly folder: string;
  /** Whether that folder exists, as it does once the agent has been used. */
  readonly found: boolean;
  /** Whether any part is Handoff's. */
  readonly installed: boolean;
  readonly parts: readonly InspectedPart[];
}

/** An agent's set-up as it is on disk. A file that cannot be read is reported, not thrown. */
export async function inspectAgent(ports: SetupPorts, agent: ClientId): Promise<AgentSetup> {
  const inspect = async (part: Part): Promise<InspectedPart> => {
    try {
      return await inspectPart(ports, agent, part, await readConfig(ports, part.path));
    } catch (error) {
      if (!(error instanceof HandoffError)) throw error;
      return { kind: part.kind, path: part.path, state: "broken", failure: error.failure };
    }
  };
  const folder = CLIENTS[agent].folder(ports.environment);
  const parts = await Promise.all(partsOf(ports, agent).map(inspect));
  const found = (await ports.files.stat(folder).catch(() => undefined)) !== undefined;
  const installed = parts.some(({ state }) => state === "installed" || state === "outdated");
  return { agent, folder, found, installed, parts };
}

/** A skill would hide a custom command of the same name, so such a command counts as someone's skill. */
export async function inspectPart(
  ports: SetupPorts,
  agent: ClientId,
  part: Part,
  text: string | undefined,
): Promise<InspectedPart> {
  const client = CLIENTS[agent];
  const found = { kind: part.kind, path: part.path, state: part.state(withoutMark(text)) };
  if (found.state !== "absent" || part.kind !== "skill" || !client.rivalCommand) return found;
  const rival = join(client.folder(ports.environment), client.rivalCommand);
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
