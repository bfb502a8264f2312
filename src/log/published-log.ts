import { dirname, join } from "node:path";
import { DEFAULT_AGENT } from "../agents/default-agent";
import type { Ports } from "../features/ports";
import { type Failure, HandoffError } from "../platform/errors";
import { ataFolder } from "../project/paths";
import type { LogItem } from "./item";
import type { LogPaths } from "./layout";
import { expandPrefix, type LogFiles, type LogFolder, readLogFiles } from "./log-store";
import type { Manifest } from "./manifest";
import { logItemOf, manifestItemOf, readStoredItems } from "./stored-log";

export interface PublishedLog extends LogPaths {
  readonly manifest: Manifest;
  /** As on disk. The Python skill's are not redacted. */
  readonly items: readonly LogItem[];
  /** The LOG differs from what was generated. */
  readonly edited: boolean;
  /** A `broken-manifest` to tell the user about. The items then come from the LOG alone. */
  readonly problem?: Failure;
}

export interface PublishedLogInput {
  readonly handoffPath: string;
  readonly projectRoot: string;
  /** A whole id, or the prefix in an inherited id. */
  readonly session: string;
}

/** Where to look for a handoff's LOG: in the `ata/` beside it, then in the project's. */
export function logFoldersOf(handoffPath: string, projectRoot: string): LogFolder[] {
  const folders = new Set([join(dirname(handoffPath), "ata"), ataFolder(projectRoot)]);
  return [...folders].map((folder) => ({ folder, within: projectRoot }));
}

/** Undefined when the LOG is absent. */
export async function readPublishedLog(
  ports: Pick<Ports, "files">,
  { handoffPath, projectRoot, session }: PublishedLogInput,
): Promise<PublishedLog | undefined> {
  for (const place of logFoldersOf(handoffPath, projectRoot)) {
    const files = await readLogFiles(ports, place, await expandPrefix(ports, place.folder, session));
    if (files?.log !== undefined) return publishedLogOf(files, session);
    if (files?.brokenBecause) throw new HandoffError(brokenManifest(files.manifestPath, files.brokenBecause));
  }
  return undefined;
}

function brokenManifest(path: string, reason: string): Failure {
  return { code: "broken-manifest", path, reason };
}

/** Makes up for a missing manifest with what the LOG tells. */
export function publishedLogOf(files: LogFiles, session: string): PublishedLog {
  const { logPath, manifestPath, brokenBecause } = files;
  const { items, edited } = readStoredItems(files.log, files.manifest);
  const manifest: Manifest = files.manifest ?? {
    session,
    agent: DEFAULT_AGENT,
    title: "",
    transcripts: [],
    generated_unix: 0,
    log_path: logPath,
    prospective: { open_tasks: [], finished_tasks: [], last_plan: null },
    items: items.map(manifestItemOf),
  };
  const problem = brokenBecause === undefined ? undefined : brokenManifest(manifestPath, brokenBecause);
  return { manifest, items: items.map(logItemOf), logPath, manifestPath, edited, problem };
}
