import { basename, dirname, join } from "node:path";
import { remember } from "../platform/collections";
import type { System } from "../platform/environment";
import { orNothing } from "../platform/errors";
import { ancestors, samePath } from "../platform/paths";
import { WORKSPACE_MARKERS, type WorkspaceMarker } from "./workspace-markers";

const MARKER_LIMIT_BYTES = 4 * 2 ** 20;

type RootPorts = Pick<System, "files" | "environment">;

/** The project that a folder belongs to. With no `.git` or workspace marker above it, the folder is its own project. */
export async function findProjectRoot(ports: RootPorts, folder: string): Promise<string> {
  return (await createBoundaryFinder(ports)(folder)) ?? outsideHandoffFolders(folder);
}

/** `<root>/.claude` and the folders that Handoff keeps in it belong to `<root>`. */
function outsideHandoffFolders(folder: string): string {
  const claude = ancestors(folder).find((candidate) => basename(candidate) === ".claude");
  return claude && /^(?:$|[\\/](?:ata|handoffs)\b)/.test(folder.slice(claude.length)) ? dirname(claude) : folder;
}

/**
 * Finds the nearest folder with `.git`, else the outermost with a workspace marker, and looks at each folder once.
 * The home folder never counts: a repository there holds dotfiles.
 */
export function createBoundaryFinder(ports: RootPorts): (folder: string) => Promise<string | undefined> {
  const hasGit = remember(async (folder) => Boolean(await orNothing(ports.files.stat(join(folder, ".git")))));
  const hasMarker = remember(async (folder) => (await readMarkers(ports, folder)).length > 0);
  const homes = ports.files.realPath(ports.environment.home).then((real) => [real, ports.environment.home]);

  return remember(async (folder) => {
    const spellings = await homes;
    const candidates = ancestors(folder).filter((candidate) => !spellings.some((home) => samePath(home, candidate)));
    for (const candidate of candidates) if (await hasGit(candidate)) return candidate;
    for (const candidate of candidates.toReversed()) if (await hasMarker(candidate)) return candidate;
    return undefined;
  });
}

/** The files in a folder that declare a workspace. One that cannot be read declares nothing. */
export async function readMarkers(
  { files }: Pick<System, "files">,
  folder: string,
): Promise<{ readonly marker: WorkspaceMarker; readonly text: string }[]> {
  const names = new Set(((await orNothing(files.list(folder))) ?? []).map((entry) => entry.name));
  const found = [];
  for (const marker of WORKSPACE_MARKERS.filter(({ file }) => names.has(file))) {
    const text = await orNothing(files.readText(join(folder, marker.file), MARKER_LIMIT_BYTES));
    if (text !== undefined && marker.marks(text)) found.push({ marker, text });
  }
  return found;
}
