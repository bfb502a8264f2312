import { AGENTS } from "../../agents";
import type { Ports } from "../../features/ports";
import { createHandoffFinder } from "../../handoff/finder";
import { createSessions } from "../../sessions";
import { createLightPorts, type LightPortSettings } from "./light-ports";

export interface PortSettings extends LightPortSettings {
  readonly extraSessionFolders?: readonly string[];
}

/** Wires the ports to this machine. It touches no disk, so it is cheap to call. */
export function createPorts(settings: PortSettings): Ports {
  const ports = createLightPorts(settings);
  const { environment, files } = ports;
  return {
    ...ports,
    handoffs: createHandoffFinder(),
    sessions: createSessions({ agents: AGENTS, environment, files, extraFolders: settings.extraSessionFolders }),
  };
}
