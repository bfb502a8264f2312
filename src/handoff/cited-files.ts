import { basename, posix } from "node:path";
import { holds } from "../markdown/spans";
import { isInside, portableRelative } from "../platform/paths";
import { slug, type Span } from "../platform/text";
import type { CitedPath, Handoff } from "./handoff";

const ABSOLUTE = /^(?:[a-z]:)?[\\/]/i;

/** Where a handoff's paths start from. */
export interface PathOrigin {
  /** The project's root now, and where it was when the handoff was written. */
  readonly roots: readonly string[];
  /** The handoff's own folder, from the root. */
  readonly folder: string;
  /** The module that the handoff is about. People write its paths from that module's folder. */
  readonly module: string | null;
}

export function originOf(handoff: Handoff, path: string, projectRoot: string): PathOrigin {
  const { project = "" } = handoff.header;
  return {
    roots: ABSOLUTE.test(project) ? [projectRoot, project] : [projectRoot],
    folder: posix.dirname(portableRelative(projectRoot, path)),
    module: handoff.header.module ?? /^HANDOFF-([^.]+)\.md$/.exec(basename(path))?.[1] ?? null,
  };
}

export function pathsIn({ paths }: Handoff, within: Span): CitedPath[] {
  return paths.filter(({ span }) => holds(within, span.start));
}

/** What a cited path may mean, from the root, likeliest first. None of them leaves the project by its spelling. */
export function readingsOf(cited: string, { roots, folder }: PathOrigin): string[] {
  const portable = cited.replaceAll("\\", "/");
  const readings = ABSOLUTE.test(cited)
    ? roots.filter((root) => isInside(root, cited)).map((root) => portableRelative(root, cited))
    : [portable, posix.join(folder, portable)];
  const tidy = readings.map((reading) => posix.normalize(reading).replace(/\/$/, ""));
  return [...new Set(tidy)].filter((reading) => reading !== "." && isProjectPath(reading));
}

/** Whether a path from the root, which a repository supplied, stays in the project and out of its git folder. */
export function isProjectPath(path: string): boolean {
  const segments = path.toLowerCase().split(/[\\/]/);
  return (
    !ABSOLUTE.test(path) &&
    !path.includes("\0") &&
    !segments.includes("..") &&
    !segments.includes(".git") &&
    segments[0] !== "~"
  );
}

/** Finds the file or folder that a cited path names among known files: in the module, else as written, else by a suffix that only one has. */
export function createPathResolver(files: Iterable<string>, origin: PathOrigin): (cited: string) => string | undefined {
  const known = new Set<string>();
  const byName = new Map<string, string[]>();
  for (const file of files) {
    for (let path = file; path !== "." && path !== "/" && !known.has(path); path = posix.dirname(path)) {
      known.add(path);
      const name = posix.basename(path).normalize("NFC");
      const namesakes = byName.get(name) ?? [];
      namesakes.push(path);
      byName.set(name, namesakes);
    }
  }

  return (cited) => {
    const readings = readingsOf(cited, origin).map((reading) => reading.normalize("NFC"));
    const [first] = readings;
    if (first === undefined) return undefined;
    const namesakes = byName.get(posix.basename(first)) ?? [];
    const exact = readings.flatMap((reading) => namesakes.find((path) => path.normalize("NFC") === reading) ?? []);
    if (ABSOLUTE.test(cited)) return exact[0];
    const bySuffix = namesakes.filter((path) => path.normalize("NFC").endsWith(`/${first}`));
    const only = (paths: readonly string[]): string | undefined => (paths.length === 1 ? paths[0] : undefined);
    // From the module's folder: the cited path itself must not be what leads into the module.
    const fromModule = bySuffix.filter((path) =>
      inModule(path.normalize("NFC").slice(0, -first.length), origin.module),
    );
    return only(fromModule) ?? exact[0] ?? only(bySuffix);
  };
}

/** Whether a path from the root lies in a module. Modules are named after their folders, which lie at most three levels down. */
export function inModule(path: string, module: string | null): boolean {
  if (module === null) return false;
  const folders = path.split("/").slice(0, -1).slice(0, 3);
  const isMember = (name: string, index: number): boolean =>
    (slug(name) === slug(module) && !folders.slice(0, index).includes("src")) ||
    slug(folders.slice(0, index + 1).join("/")) === slug(module);
  return folders.some(isMember);
}
