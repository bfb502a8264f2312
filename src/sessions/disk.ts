import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join, sep } from "node:path";
import { remember } from "../platform/collections";
import { systemCode } from "../platform/errors";
import { type JsonObject, parseObject } from "../platform/fields";
import { readChunks } from "./jsonl/chunks";
import type { Disk, Transcript } from "./jsonl/reader";
import { openTranscript } from "./jsonl/transcript";

const SIDE_FILE_LIMIT_BYTES = 2 ** 20;

/**
 * The disk as readers see it, for the length of one listing or read: it remembers folders and side files. It is
 * synchronous because thousands of small reads take a fraction of the time that way; callers pause between files.
 */
export function createDisk(): Disk {
  const list = remember(listFolder);
  const text = remember(readSideFile);
  return {
    list,
    text,
    json: remember((path) => parseObject(text(path) ?? "null")),
    transcript: openQuietly,
    transcriptsIn: (configFolder, patterns) => findTranscripts(list, configFolder, patterns),
    holds: (path, marker) => unlessRefused(() => holds(path, marker)) ?? false,
  };
}

/** Undefined when the system refuses, as it does for a file that is absent, private or being replaced. */
export function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined;
  }
}

export function statFile(path: string): Stats | undefined {
  const stats = unlessRefused(() => statSync(path, { throwIfNoEntry: false }));
  return stats?.isFile() ? stats : undefined;
}

function listFolder(folder: string): ReturnType<Disk["list"]> {
  const leadsToFolder = (name: string): boolean =>
    unlessRefused(() => statSync(join(folder, name)).isDirectory()) ?? false;
  return (unlessRefused(() => readdirSync(folder, { withFileTypes: true })) ?? [])
    .map((entry) => ({
      name: entry.name,
      isFolder: entry.isSymbolicLink() ? leadsToFolder(entry.name) : entry.isDirectory(),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function readSideFile(path: string): string | undefined {
  const stats = statFile(path);
  if (!stats || stats.size > SIDE_FILE_LIMIT_BYTES) return undefined;
  return unlessRefused(() => legacyHookDecode(readFileSync(path)));
}

function openQuietly(path: string): Transcript | undefined {
  const stats = statFile(path);
  const file = stats && unlessRefused(() => openTranscript(path, stats.size));
  return (
    file && {
      path,
      first: (...markers) => untilRefused(file.first(...markers)),
      nearEnd: (...markers) => untilRefused(file.nearEnd(...markers)),
      last: (...markers) => untilRefused(file.last(...markers)),
    }
  );
}

function* untilRefused(records: Iterable<JsonObject>): Generator<JsonObject> {
  try {
    yield* records;
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
  }
}

function holds(path: string, marker: string): boolean {
  let overlap = "";
  for (const { bytes } of readChunks(path)) {
    if (bytes.includes(marker) || (overlap + bytes.toString("latin1", 0, marker.length)).includes(marker)) return true;
    overlap = bytes.subarray(-marker.length).toString("latin1");
  }
  return false;
}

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
