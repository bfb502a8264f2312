import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join, sep } from "node:path";
import { remember } from "../platform/collections";
import { orNothing, readFailure, systemCode } from "../platform/errors";
import { type JsonObject, parseObject } from "../platform/fields";
import { readChunks } from "./jsonl/chunks";
import type { Transcript } from "./jsonl/reader";
import { openTranscript } from "./jsonl/transcript";

const SIDE_FILE_LIMIT_BYTES = 2 ** 20;

/** The files around a transcript. What is absent or unreadable is empty or undefined, never a failure. */
export interface Disk {
  list(folder: string): readonly { readonly name: string; readonly isFolder: boolean }[];
  /** A side file of up to 1 MiB. */
  text(path: string): string | undefined;
  /** A side file that holds one JSON object. */
  json(path: string): JsonObject | undefined;
  transcript(path: string): Transcript | undefined;
  /** Every file in a config folder that the patterns match. */
  transcriptsIn(configFolder: string, patterns: readonly string[]): readonly string[];
  /** Searches the whole of an uncompressed file for an ASCII string. */
  holds(path: string, marker: string): boolean;
}

/**
 * The disk as readers see it, for the length of one listing or read: it remembers folders and side files. It is
 * synchronous because thousands of small reads take a fraction of the time that way; callers pause between files.
 * `onRefused` hears of each folder that is there and cannot be listed.
 */
export function createDisk(onRefused?: (folder: string, error: unknown) => void): Disk {
  const list = remember((folder: string) => {
    try {
      return listFolder(folder);
    } catch (error) {
      const code = systemCode(error);
      if (code === undefined) throw error;
      if (code !== "ENOENT" && code !== "ENOTDIR") onRefused?.(folder, error);
      return [];
    }
  });
  const text = remember(readSideFile);
  return {
    list,
    text,
    json: remember((path) => parseObject(text(path) ?? "null")),
    transcript: openQuietly,
    transcriptsIn: (configFolder, patterns) => findTranscripts(list, configFolder, patterns),
    holds: (path, marker) => orNothing(() => holds(path, marker)) ?? false,
  };
}

/** Turns a system error into a `HandoffError` that names the file which it was about. */
export async function namingFile<T>(path: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw readFailure("path" in error && typeof error.path === "string" ? error.path : path, error);
  }
}

export function statFile(path: string): Stats | undefined {
  const stats = orNothing(() => statSync(path, { throwIfNoEntry: false }));
  return stats?.isFile() ? stats : undefined;
}

function listFolder(folder: string): ReturnType<Disk["list"]> {
  const leadsToFolder = (name: string): boolean => orNothing(() => statSync(join(folder, name)).isDirectory()) ?? false;
  return readdirSync(folder, { withFileTypes: true })
    .map((entry) => ({
      name: entry.name,
      isFolder: entry.isSymbolicLink() ? leadsToFolder(entry.name) : entry.isDirectory(),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function readSideFile(path: string): string | undefined {
  const stats = statFile(path);
  if (!stats || stats.size > SIDE_FILE_LIMIT_BYTES) return undefined;
  return orNothing(() => legacyHookDecode(readFileSync(path)));
}

function openQuietly(path: string): Transcript | undefined {
  const stats = statFile(path);
  const file = stats && orNothing(() => openTranscript(path, stats.size));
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

/** The files in a folder that match patterns such as `projects/x*y/z.jsonl`. Of twins, only the one that is read. */
function findTranscripts(list: Disk["list"], folder: string, patterns: readonly string[]): string[] {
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
