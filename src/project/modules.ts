import { posix } from "node:path";
import { tally } from "../platform/collections";
import { slug } from "../platform/text";

export interface Module {
  readonly name: string;
  /** From the project root, with forward slashes. */
  readonly folder: string;
}

/** What `--module` takes for a monorepo as a whole. */
export const WHOLE_PROJECT = ".";

const PACKAGE_MANIFEST =
  /^(?:package\.json|project\.json|deno\.jsonc?|Cargo\.toml|go\.mod|pyproject\.toml|setup\.py|requirements\.txt|pom\.xml|build\.gradle(?:\.kts)?|composer\.json|Gemfile|mix\.exs|pubspec\.yaml|Package\.swift)$|\.[cf]sproj$/;

export function isPackageManifest(fileName: string): boolean {
  return PACKAGE_MANIFEST.test(fileName);
}

/** Each is named after its folder, or after its whole path where two would share a handoff file. */
export function nameModules(folders: readonly string[]): Module[] {
  const uses = tally(folders.map((folder) => slug(posix.basename(folder))));
  return folders.toSorted().map((folder) => {
    const name = posix.basename(folder);
    return { name: uses.get(slug(name)) === 1 ? name : folder, folder };
  });
}

/** The innermost module that holds a path from the root. */
export function moduleOf(modules: readonly Module[], path: string): Module | undefined {
  return modules.findLast(({ folder }) => path.startsWith(`${folder}/`));
}

/** By its name, its folder, or any spelling with the same slug. */
export function findModule(modules: readonly Module[], given: string): Module | undefined {
  return (
    modules.find(({ name }) => name === given) ??
    modules.find(({ name, folder }) => slug(given) !== "" && [slug(name), slug(folder)].includes(slug(given)))
  );
}
