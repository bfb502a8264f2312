import os from "node:os";
import path from "node:path";
import type { Files } from "./files";

/** Everything comes from `variables` first, so that a scratch home is all that a test needs. An empty variable counts as unset. */
export function readEnvironment(
  variables: Environment["variables"],
  platform: NodeJS.Platform = process.platform,
): Environment {
  const rules = platform === "win32" ? path.win32 : path.posix;
  const folder = (name: string): string | undefined => (variables[name] ? rules.resolve(variables[name]) : undefined);
  const home = folder(platform === "win32" ? "USERPROFILE" : "HOME") ?? os.homedir();

  const platformState = (): string => {
    if (platform === "win32") return folder("LOCALAPPDATA") ?? rules.join(home, "AppData", "Local");
    if (platform === "darwin") return rules.join(home, "Library", "Application Support");
    return folder("XDG_STATE_HOME") ?? rules.join(home, ".local", "state");
  };

  return {
    platform,
    home,
    stateFolder: folder("HANDOFF_HOME") ?? rules.join(platformState(), "handoff"),
    tempFolder: folder("TMPDIR") ?? os.tmpdir(),
    variables,
  };
}

/** The user's machine, as far as Handoff looks at it. */
export interface Environment {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  /** Personal batons, caches and working LOGs: `$HANDOFF_HOME`, or the platform's state folder. */
  readonly stateFolder: string;
  readonly tempFolder: string;
  readonly variables: Readonly<Record<string, string | undefined>>;
}

/** The part of the ports that code below the features may use. */
export interface System {
  readonly environment: Environment;
  readonly files: Files;
  readonly now: () => Date;
}
