import { posix } from "node:path";
import { holds } from "../markdown/spans";
import { isInside, portableRelative } from "../platform/paths";
import type { Span } from "../platform/text";
import type { CitedPath, Handoff } from "./handoff";

const ABSOLUTE = /^(?:[a-z]:)?[\\/]/i;

/** Where a handoff's paths start from. */
export interface PathOrigin {
  /** The project's root now, and where it was when the handoff was written. */
  readonly roots: readonly string[];
  /** The handoff's own folder, from the root. */
  readonly folder: string;
}

export function originOf(handoff: Handoff, path: string, projectRoot: string): PathOrigin {
  const { project = "" } = handoff.header;
  return {
    roots: ABSOLUTE.test(project) ? [projectRoot, project] : [projectRoot],
    folder: posix.dirname(portableRelative(projectRoot, path)),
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

/** Finds the file or folder that a cited path names among known files: as written, else by a suffix that only one has. */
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
    if (exact.length > 0 || ABSOLUTE.test(cited)) return exact[0];
    const bySuffix = namesakes.filter((path) => path.normalize("NFC").endsWith(`/${first}`));
    return bySuffix.length === 1 ? bySuffix[0] : undefined;
  };
}
