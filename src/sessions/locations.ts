import { basename, dirname, join, resolve } from "node:path";
import type { Disk } from "./disk";
import type { AgentId } from "./session";
import type { Machine, SessionKeeper, SessionSource } from "./source";

const PLATFORMS: readonly NodeJS.Platform[] = ["linux", "darwin", "win32"];

export interface Location {
  readonly agent: AgentId;
  readonly source: SessionSource;
  readonly configFolder: string;
  readonly patterns: readonly string[];
}

/**
 * Every agent's config folders. An extra folder may be a config folder, the folder of transcripts in one, or a home
 * folder from any system, as that of WSL is.
 */
export function findLocations(
  agents: readonly SessionKeeper[],
  machine: Machine,
  extraFolders: readonly string[],
  disk: Disk,
): Location[] {
  const given = extraFolders.map((folder) => resolve(machine.home, folder.replace(/^~(?:$|[\\/])/, "")));
  return agents.flatMap(({ id: agent, sources }) =>
    sources.flatMap((source) => {
      const extra = given
        .flatMap((folder) => possibleConfigFolders(folder, source))
        .filter((folder) => storeFolders(source, folder).some((path) => disk.list(path).length > 0));
      const folders = new Set([...source.configFolders(machine), ...extra].map((folder) => resolve(folder)));
      return [
        ...[...folders].map((folder) => ({ folder, patterns: source.patterns })),
        ...(source.namedPlaces?.(machine) ?? []),
      ].map(({ folder, patterns }) => ({ agent, source, configFolder: resolve(folder), patterns }));
    }),
  );
}

/** The folders under which all of a source's sessions lie. */
export function storeFolders({ patterns }: Pick<SessionSource, "patterns">, configFolder: string): string[] {
  const fixedParts = patterns.map((pattern) => dirname(`${pattern.split("*")[0] ?? ""}x`));
  return [...new Set(fixedParts)].map((part) => join(configFolder, part));
}

function possibleConfigFolders(folder: string, source: SessionSource): string[] {
  const asHome = PLATFORMS.flatMap((platform) => source.configFolders({ platform, home: folder, variables: {} }));
  const holdsTranscripts = source.patterns.some((pattern) => pattern.startsWith(`${basename(folder)}/`));
  return [folder, ...(holdsTranscripts ? [dirname(folder)] : []), ...asHome.map((path) => path.replaceAll("\\", "/"))];
}
