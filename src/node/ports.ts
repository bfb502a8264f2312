import type { Ports } from "../usecases/ports";
import type { Environment } from "../usecases/ports/environment";
import { readEnvironment } from "./environment";
import { createFiles } from "./files";
import { createGit } from "./git";
import { createHandoffFinder } from "./handoff-finder";
import { createSessions } from "./sessions";

export interface PortSettings {
  readonly variables: Environment["variables"];
  /** Without trust, git is never run. Only the editor has a notion of it. */
  readonly trusted?: boolean;
  readonly extraSessionFolders?: readonly string[];
}

/** Wires the ports to this machine. It touches no disk, so it is cheap to call. */
export function createPorts({ variables, trusted = true, extraSessionFolders }: PortSettings): Ports {
  const environment = readEnvironment(variables);
  const files = createFiles(environment.stateFolder);
  return {
    environment,
    files,
    git: createGit({ environment, trusted }),
    handoffs: createHandoffFinder(),
    sessions: createSessions({ environment, files, extraFolders: extraSessionFolders }),
    now: () => new Date(),
  };
}
