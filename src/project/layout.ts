import { join, posix } from "node:path";
import { remember } from "../platform/collections";
import type { System } from "../platform/environment";
import { orNothing } from "../platform/errors";
import { isPackageManifest, type Module, nameModules } from "./modules";
import { readMarkers } from "./root";

const CONTAINERS = new Set(["apps", "packages", "services", "libs", "modules"]);
const DEPENDENCIES = /^(?:\.|(?:node_modules|vendor|third_party|venv|dist|build|target)$)/;
const SAMPLES = /^(?:examples?|samples?|tests?|fixtures|templates)$/i;
const GLOBSTAR_DEPTH = 4;
/** More wildcards than this in one name make matching slow, and no workspace needs them. */
const MOST_WILDCARDS = 3;

interface Folder {
  readonly children: readonly string[];
  readonly hasManifest: boolean;
  readonly isRepository: boolean;
}

/** Looks into a folder, given from the root. */
type Look = (folder: string) => Promise<Folder>;

export interface Layout {
  /** Whether the project has one handoff per module. */
  readonly multi: boolean;
  readonly modules: readonly Module[];
}

/** A project's declared workspace members or, when it declares none, its folders with a package manifest. */
export async function readLayout(ports: Pick<System, "files">, root: string): Promise<Layout> {
  const look: Look = remember(async (folder) => {
    const entries = (await orNothing(ports.files.list(join(root, folder)))) ?? [];
    return {
      children: entries.filter(({ kind }) => kind === "folder").map(({ name }) => name),
      hasManifest: entries.some(({ name }) => isPackageManifest(name)),
      isRepository: entries.some(({ name }) => name === ".git"),
    };
  });
  const markers = await readMarkers(ports, root);
  // A marker that does not parse still marks a monorepo, whose modules are then found by their manifests.
  const lists = await Promise.allSettled(markers.map(async ({ marker, text }) => marker.members(text)));
  const declared = await declaredFolders(
    look,
    lists.flatMap((list) => (list.status === "fulfilled" ? list.value : [])),
  );
  const modules = nameModules(declared.length > 0 ? declared : await packageFolders(look));
  return { multi: markers.length > 0 || modules.length >= 2, modules };
}

async function declaredFolders(look: Look, globs: readonly string[]): Promise<string[]> {
  const matching = async (glob: string): Promise<string[]> =>
    expand(
      look,
      "",
      posix
        .normalize(glob.replaceAll("\\", "/"))
        .split("/")
        .filter((name) => name !== "" && name !== "."),
    );
  const included = await Promise.all(
    globs.filter((glob) => !glob.startsWith("!")).map(async (glob) => withoutStrays(look, await matching(glob))),
  );
  const excluded = await Promise.all(
    globs.filter((glob) => glob.startsWith("!")).map((glob) => matching(glob.slice(1))),
  );
  const left = new Set(["", ...excluded.flat()]);
  return [...new Set(included.flat())].filter((folder) => !left.has(folder));
}

/** A wildcard also matches folders such as `packages/notes`, which package managers skip for having no manifest. */
async function withoutStrays(look: Look, folders: readonly string[]): Promise<readonly string[]> {
  const areMembers = await Promise.all(
    folders.map(async (folder) => (await look(folder)).hasManifest || isModule(look, folder)),
  );
  return areMembers.includes(true) ? folders.filter((_, index) => areMembers[index]) : folders;
}

/** Walks real folders only, so that `..`, an absolute path or a link matches nothing. */
async function expand(look: Look, folder: string, glob: readonly string[], depth = 0): Promise<string[]> {
  const [name, ...rest] = glob;
  if (name === undefined) return [folder];
  const { children, hasManifest } = await look(folder);
  const searched = children.filter((child) => !DEPENDENCIES.test(child));
  if (name === "**") {
    const here = rest.length > 0 ? await expand(look, folder, rest, depth) : hasManifest ? [folder] : [];
    const deeper = depth < GLOBSTAR_DEPTH ? searched : [];
    const below = await Promise.all(deeper.map((child) => expand(look, posix.join(folder, child), glob, depth + 1)));
    return [...here, ...below.flat()];
  }
  const visible = children.filter((child) => child !== "node_modules" && !child.startsWith("."));
  const matched = children.includes(name) ? [name] : visible.filter(await matcherFor(name));
  return (await Promise.all(matched.map((child) => expand(look, posix.join(folder, child), rest, depth)))).flat();
}

async function matcherFor(glob: string): Promise<(name: string) => boolean> {
  const wildcards = glob.match(/[*?[{]/g)?.length ?? 0;
  if (glob === "*" || wildcards === 0 || wildcards > MOST_WILDCARDS) return () => glob === "*";
  const { default: picomatch } = await import("picomatch");
  const matches = picomatch(glob.replace(/[()|+]/g, "\\$&"));
  return (name) => matches(name);
}

async function packageFolders(look: Look): Promise<string[]> {
  const tops = (await look("")).children.filter((name) => !DEPENDENCIES.test(name) && !SAMPLES.test(name));
  const candidates = await Promise.all(
    tops.map(async (top) => (CONTAINERS.has(top) ? expand(look, top, ["*"]) : [top])),
  );
  const found = await Promise.all(
    candidates.flat().map(async (folder) => ((await isModule(look, folder)) ? [folder] : [])),
  );
  return found.flat();
}

/** A folder whose children hold the manifests, such as a client and a server, is one module. */
async function isModule(look: Look, folder: string): Promise<boolean> {
  const { hasManifest, isRepository, children } = await look(folder);
  if (isRepository || hasManifest) return !isRepository;
  const searched = children.filter((child) => !DEPENDENCIES.test(child));
  const inside = await Promise.all(searched.map((child) => look(posix.join(folder, child))));
  return inside.some((child) => child.hasManifest && !child.isRepository);
}
