import { sep } from "node:path";
import type { Disk } from "./reader";

/** Of files that differ only in these endings, the first is read. */
const ENDINGS = [".jsonl", ".jsonl.zst", ".json"];

/** The files in a folder that match patterns such as `projects/x*y/z.jsonl`, without their lesser twins. */
export function findTranscripts(list: Disk["list"], folder: string, patterns: readonly string[]): string[] {
  const found = new Set(patterns.flatMap((pattern) => expand(list, folder, pattern.split("/"))));
  return [...found].filter((path) => !betterTwins(path).some((twin) => found.has(twin)));
}

function betterTwins(path: string): string[] {
  const rank = ENDINGS.findIndex((ending) => path.endsWith(ending));
  const stem = path.slice(0, path.length - (ENDINGS[rank]?.length ?? 0));
  return ENDINGS.slice(0, Math.max(0, rank)).map((ending) => stem + ending);
}

function expand(list: Disk["list"], folder: string, [part = "", ...below]: readonly string[]): string[] {
  if (below.length > 0 && !part.includes("*")) return expand(list, folder + sep + part, below);
  return list(folder).flatMap(({ name, isFolder }) => {
    if (below.length > 0) return isFolder && matches(part, name) ? expand(list, folder + sep + name, below) : [];
    return !isFolder && matches(part, name.replace(/(?<=\.jsonl)\.zst$/, "")) ? [folder + sep + name] : [];
  });
}

function matches(part: string, name: string): boolean {
  const star = part.indexOf("*");
  if (star < 0) return name === part;
  return name.length >= part.length - 1 && name.startsWith(part.slice(0, star)) && name.endsWith(part.slice(star + 1));
}
