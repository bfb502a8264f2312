import type { Ports } from "../../features/ports";
import type { Environment } from "../../platform/environment";
import { readEnvironment } from "../../platform/environment";
import { createFiles } from "../../platform/files";
import { createGit } from "../../project/git";

/** The ports but for those that read transcripts or walk trees, which are slow to load and hold up their thread. */
export type LightPorts = Omit<Ports, "sessions" | "handoffs">;

export interface LightPortSettings {
  readonly variables: Environment["variables"];
  /** Without trust, git is never run. Only the editor has a notion of it. */
  readonly trusted?: boolean;
}

export function createLightPorts({ variables, trusted = true }: LightPortSettings): LightPorts {
  const environment = readEnvironment(variables);
  return {
    environment,
    files: createFiles(environment.stateFolder),
    git: createGit({ environment, trusted }),
    now: () => new Date(),
  };
}
