import { basename, dirname, join, resolve } from "node:path";
import { READERS } from "../agents";
import type { AgentReader, Disk, Machine } from "./jsonl/reader";

const PLATFORMS: readonly NodeJS.Platform[] = ["linux", "darwin", "win32"];

export interface Location {
  readonly reader: AgentReader;
  readonly configFolder: string;
}

/**
 * Every agent's config folders. An extra folder may be a config folder, the folder of transcripts in one, or a home
 * folder from any system, as that of WSL is.
 */
export function findLocations(machine: Machine, extraFolders: readonly string[], disk: Disk): Location[] {
  return READERS.flatMap((reader) => {
    const extra = extraFolders
      .map((folder) => resolve(machine.home, folder.replace(/^~(?:$|[\\/])/, "")))
      .flatMap((folder) => readingsOf(folder, reader))
      .filter((folder) => transcriptFolders(reader, folder).some((path) => disk.list(path).length > 0));
    const folders = new Set([...reader.configFolders(machine), ...extra].map((folder) => resolve(folder)));
    return [...folders].map((configFolder) => ({ reader, configFolder }));
  });
}

/** The folders under which all of an agent's transcripts lie. */
export function transcriptFolders(reader: AgentReader, configFolder: string): string[] {
  const fixedParts = reader.patterns.map((pattern) => dirname(`${pattern.split("*")[0] ?? ""}x`));
  return [...new Set(fixedParts)].map((part) => join(configFolder, part));
}

function readingsOf(folder: string, reader: AgentReader): string[] {
  const asHome = PLATFORMS.flatMap((platform) => reader.configFolders({ platform, home: folder, variables: {} }));
  const holdsTranscripts = reader.patterns.some((pattern) => pattern.startsWith(`${basename(folder)}/`));
  return [folder, ...(holdsTranscripts ? [dirname(folder)] : []), ...asHome.map((path) => path.replaceAll("\\", "/"))];
}
