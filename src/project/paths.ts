// Where Handoff keeps its files in a project.
import { basename, dirname, join } from "node:path";
import { hashContent } from "../platform/hash";
import { slug } from "../platform/text";

/** Leaves room for the archive's date and session in a file name of 255 bytes. */
const LONGEST_SLUG = 48;

/** Holds the LOGs, their manifests and the archive. */
export function ataFolder(root: string): string {
  return join(root, ".claude", "ata");
}

export function settingsPath(root: string): string {
  return join(root, ".claude", "handoff.json");
}

export function historyFolder(root: string): string {
  return join(ataFolder(root), "history");
}

export function briefsFolder(root: string): string {
  return join(root, ".claude", "handoffs");
}

export function handoffPathFor(root: string, module: string | null): string {
  if (module === null) return join(root, ".claude", "HANDOFF.md");
  const letters = Array.from(slug(module));
  const fits = letters.length > 0 && letters.length <= LONGEST_SLUG;
  const name = fits ? letters.join("") : letters.slice(0, LONGEST_SLUG - 8).join("") + hashContent(module).slice(0, 8);
  return join(root, ".claude", `HANDOFF-${name}.md`);
}

/** The project of a file that lies where a save puts it, in `.claude` or a folder of it. Undefined for any other. */
export function projectOfSaved(path: string): string | undefined {
  const claude = [dirname(path), dirname(dirname(path))].find((folder) => basename(folder) === ".claude");
  return claude && dirname(claude);
}
