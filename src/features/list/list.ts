import { basename, dirname, join } from "node:path";
import { briefSection } from "../../handoff/brief/parse";
import { isProjectPath } from "../../handoff/cited-files";
import type { FoundHandoff } from "../../handoff/finder";
import type { Handoff, HandoffFormat } from "../../handoff/handoff";
import { firstLine } from "../../handoff/prd/sections";
import { RecentParses } from "../../handoff/recent-parses";
import { momentOf, readStatedTime } from "../../handoff/saved-state";
import { readHandoffText } from "../../handoff/store";
import { mapInBatches } from "../../platform/collections";
import { type Failure, HandoffError, orNothing } from "../../platform/errors";
import { isInside, portableRelative } from "../../platform/paths";
import { shorten } from "../../platform/text";
import type { Work } from "../../platform/work";
import { isArchivePath } from "../../project/handoff-names";
import { createBoundaryFinder } from "../../project/root";
import { readSettings, type Settings } from "../../project/settings";
import { redact } from "../../secrets/redact";
import type { Ports } from "../ports";
import { trackedSteps } from "../resume/open-steps";
import { type Candidate, rank } from "./rank";
import type { Reason } from "./reason";
import { readRelevance } from "./relevance";

const SUMMARY_LENGTH = 300;
const FILES_AT_ONCE = 32;

/** The editor lists again after each change on disk, when nearly every handoff is as it was. */
const parses = new RecentParses();

export interface ListedStep {
  readonly title: string;
  readonly done: boolean;
  /** Where it starts in the file's text. */
  readonly offset: number;
  /** For a step that earlier handoffs left open: the day of the first. */
  readonly since?: string;
}

export interface ListedHandoff extends Candidate {
  readonly module: string | null;
  readonly format: HandoffFormat;
  readonly summary: string;
  /** Finished ones included. */
  readonly steps: readonly ListedStep[];
  /** The first line of what a brief's side session handed back. */
  readonly result?: string;
  /** Why the file could not be read. It is then listed as free-form, with no summary. */
  readonly problem?: Failure;
}

export type ListPorts = Pick<Ports, "files" | "git" | "handoffs" | "environment" | "now">;

interface ReadHandoff {
  readonly listed: ListedHandoff;
  readonly handoff?: Handoff;
}

/** The handoffs of the projects that the folders lie in or hold, best guess first. Text is redacted. */
export async function listHandoffs(
  ports: ListPorts,
  { folders }: { readonly folders: readonly string[] },
  work: Work = {},
): Promise<ListedHandoff[]> {
  const findBoundary = createBoundaryFinder(ports);
  const searched = await Promise.all(folders.map(async (folder) => (await findBoundary(folder)) ?? folder));
  const found = await ports.handoffs.find([...new Set(searched)], work);
  // The state folder is called `handoff`, so a search from the home folder would take its working LOGs for handoffs.
  const { stateFolder } = ports.environment;
  const isState = ({ path, folder }: FoundHandoff): boolean =>
    isInside(stateFolder, path) && !isInside(stateFolder, folder);
  const read = await readHandoffs(
    ports,
    found.filter((file) => !isState(file)),
    work,
  );
  const placed = read.flatMap(({ listed, handoff }) => (handoff ? { ...listed, handoff } : []));
  const relevance = await readRelevance(ports, placed, folders);
  const hasText = ({ handoff }: ReadHandoff): boolean => Boolean(handoff?.text.trim());
  const usable = read
    .filter(hasText)
    .map(({ listed }) => ({ ...listed, reasons: [...(relevance.get(listed.path) ?? []), ...listed.reasons] }));
  return [...rank(usable), ...read.filter((entry) => !hasText(entry)).map(({ listed }) => listed)];
}

/** Reads and describes found files. One that cannot be read has a `problem` and no `handoff`. */
export async function readHandoffs(
  ports: ListPorts,
  found: readonly FoundHandoff[],
  work: Work = {},
): Promise<ReadHandoff[]> {
  const findBoundary = createBoundaryFinder(ports);
  const settings = new Map<string, Promise<Settings | undefined>>();
  const readOne = async (file: FoundHandoff): Promise<ReadHandoff | undefined> => {
    work.signal?.throwIfAborted();
    const root = (await findBoundary(dirname(file.path))) ?? rootWithoutBoundary(file);
    if (!settings.has(root)) settings.set(root, orNothing(readSettings(ports, root)));
    return readHandoff(ports, file.path, root, await settings.get(root));
  };
  const read = await mapInBatches(found, FILES_AT_ONCE, readOne);
  return read.filter((entry) => entry !== undefined);
}

/** With no repository or workspace around it, a handoff belongs to the folder that has its `.claude`, else to the searched one. */
export function rootWithoutBoundary({ path, folder }: FoundHandoff): string {
  const segments = portableRelative(folder, path).split("/");
  return join(folder, ...segments.slice(0, Math.max(0, segments.lastIndexOf(".claude"))));
}

/** Undefined when the file has gone since it was found. */
async function readHandoff(
  { files, now }: ListPorts,
  path: string,
  projectRoot: string,
  settings: Settings | undefined,
): Promise<ReadHandoff | undefined> {
  const fileTime = (await orNothing(files.stat(path)))?.modifiedMs ?? 0;
  try {
    if (!(await files.contains(projectRoot, path)))
      throw new HandoffError({ code: "outside-project", path, root: projectRoot });
    const { value: text } = await readHandoffText({ files }, path);
    if (text === undefined) return undefined;
    const handoff = parses.parse(path, text, { headingAliases: settings?.headingAliases });
    const stated = readStatedTime(handoff.header.date);
    const time = (stated && momentOf(stated, [fileTime], now().getTime())) ?? fileTime;
    return { handoff, listed: describe(handoff, path, projectRoot, new Date(time).toISOString()) };
  } catch (error) {
    if (!(error instanceof HandoffError)) throw error;
    const savedAt = new Date(fileTime).toISOString();
    const blank = { module: null, format: "freeform", summary: "", steps: [], reasons: [] } as const;
    return { listed: { ...blank, path, projectRoot, savedAt, problem: error.failure } };
  }
}

function describe(handoff: Handoff, path: string, projectRoot: string, savedAt: string): ListedHandoff {
  const { format, header } = handoff;
  const steps = trackedSteps(handoff);
  const line = (text: string): string => shorten(redact(text), SUMMARY_LENGTH);
  const resultSection = format === "brief" ? briefSection(handoff, "result") : undefined;
  const result = resultSection && line(firstLine(handoff.markdown, resultSection.body));
  const reasons: Reason[] = [];
  if (format === "brief") reasons.push({ code: "side-task" });
  if (result || (steps.length > 0 && steps.every(({ done }) => done))) reasons.push({ code: "finished" });
  if (isArchivePath(portableRelative(projectRoot, path))) reasons.push({ code: "archived" });
  return {
    path,
    projectRoot,
    module: header.module ?? moduleInName(path, projectRoot, format),
    format,
    summary: line(handoff.summary || handoff.title),
    savedAt,
    reasons,
    steps: steps.map(({ title, done, span, since }) => ({ title: line(title), done, offset: span.start, since })),
    ...(header.parent && isProjectPath(header.parent) && { parent: join(projectRoot, header.parent) }),
    ...(result && { result }),
  };
}

function moduleInName(path: string, projectRoot: string, format: HandoffFormat): string | null {
  const isSaved = format !== "brief" && dirname(path) === join(projectRoot, ".claude");
  return (isSaved ? /^HANDOFF-([^.]+)\.md$/.exec(basename(path))?.[1] : undefined) ?? null;
}
