import { dirname, isAbsolute, join } from "node:path";
import type { Handoff, ParseOptions } from "../../handoff/handoff";
import { HANDOFF_LIMIT_BYTES, parseHandoff } from "../../handoff/parse";
import type { PlacedHandoff } from "../../handoff/saved-state";
import { type HandoffFile, readHandoffText, readLastPrd } from "../../handoff/store";
import type { LogItem } from "../../log/item";
import { sessionName } from "../../log/layout";
import { type PublishedLog, readInheritedItems, readPublishedLog } from "../../log/log-store";
import type { Manifest } from "../../log/manifest";
import { countUnlisted } from "../../log/update";
import { type Attempt, attempt, type Failure, HandoffError, orNothing } from "../../platform/errors";
import { portableRelative } from "../../platform/paths";
import { withLf } from "../../platform/text";
import { awaitsDecision, doneItems, openItems, type PlanItem, stepTitleOf } from "../../project/plans/plan";
import { readPlans } from "../../project/plans/read-plans";
import { findProjectRoot } from "../../project/root";
import { readSettings, settingsSchema } from "../../project/settings";
import { readIndexedItems } from "../memory/index-store";
import type { Ports } from "../ports";
import { readClaimFacts } from "./claim-facts";
import type { GateContext } from "./context";
import type { PlanItemFacts } from "./finding";
import { findStalePaths } from "./stale-paths";

export type LoadPorts = Pick<Ports, "files" | "environment" | "git" | "sessions" | "now">;

export interface LoadInput {
  readonly path: string;
  /** An editor's unsaved text, to use instead of the file's. */
  readonly text?: string;
  /** Leaves `newerDirections` at 0, for a caller that cannot wait for a transcript. */
  readonly skipTranscript?: boolean;
}

/** It is also the `ParseOptions` with which to parse a later text of the same file. */
export interface LoadedHandoff extends ParseOptions {
  readonly path: string;
  readonly projectRoot: string;
  readonly handoff: Handoff;
  readonly context: GateContext;
  readonly log?: PublishedLog;
}

/** Reads a handoff and all that the gate needs for it. A broken file beside it goes in the context and is not thrown. */
export async function loadHandoff(ports: LoadPorts, input: LoadInput): Promise<LoadedHandoff> {
  const { path, text, skipTranscript } = input;
  const { value: source, failure: guess } = text === undefined ? await readHandoffText(ports, path) : { value: text };
  if (source === undefined) throw new HandoffError({ code: "not-found", path });
  if (source.length > HANDOFF_LIMIT_BYTES)
    throw new HandoffError({ code: "too-large", path, limitBytes: HANDOFF_LIMIT_BYTES });

  const projectRoot = await findProjectRoot(ports, dirname(path));
  const config = await attempt(readSettings(ports, projectRoot));
  const { headingAliases, bridge } = config.value ?? settingsSchema.parse({});
  const handoff = parseHandoff(source, { headingAliases });
  const place = { path, projectRoot, handoff };

  const replaced = sessionOf(handoff) ? undefined : await readReplaced(ports, place);
  const session = sessionOf(replaced?.handoff ?? handoff);
  const stored = session ? await attempt(readPublishedLog(ports, { handoffPath: path, projectRoot, session })) : {};
  const log = stored.value;
  const isPrd = handoff.format === "prd";
  const [plans, newerDirections, stalePaths, bridgeFacts, inherited, claimFacts] = await Promise.all([
    isPrd ? attempt(readPlans(ports, projectRoot)) : undefined,
    isPrd && log && !skipTranscript ? countNewerDirections(ports, log.manifest) : 0,
    findStalePaths(ports, { ...place, manifest: log?.manifest }),
    handoff.format === "bridge" ? readBridgeFacts(ports, place) : undefined,
    log && attempt(readCitedItems(ports, place)),
    isPrd && log ? readClaimFacts(ports, place, log.manifest) : undefined,
  ]);

  const failures = (
    from: "manifest" | "plan" | "config" | "encoding",
    ...found: (Failure | undefined)[]
  ): NonNullable<GateContext["unreadable"]> => found.flatMap((failure) => (failure ? { source: from, failure } : []));
  const planFiles = plans?.value?.plans ?? [];
  const context: GateContext = {
    items: log?.items,
    inheritedItems: inherited?.value,
    work: log?.manifest.work,
    ...claimFacts,
    replaced: replaced && { path: portableRelative(projectRoot, replaced.path), text: replaced.handoff.text },
    logEdited: log?.edited,
    newerDirections,
    planItems: [...openItems(planFiles), ...doneItems(planFiles)].map(factsOf),
    finishedTasks: log?.manifest.prospective.finished_tasks.map(({ subject }) => subject),
    stalePaths,
    unreadable: [
      ...failures("manifest", stored.failure, log?.problem),
      ...failures("plan", plans?.failure, ...(plans?.value?.problems ?? [])),
      ...failures("config", config.failure),
      ...failures("encoding", guess, bridgeFacts?.todolist?.failure),
    ],
    bannedWords: bridge.bannedWords,
    todolist: bridgeFacts?.todolist?.value,
    previousText: bridgeFacts?.previousText,
  };
  return { ...place, context, log, headingAliases };
}

/** The PRD that was last at this path. A file that is as git has it came with a checkout, and replaced nothing. */
async function readReplaced(
  ports: LoadPorts,
  { path, projectRoot, handoff }: PlacedHandoff,
): Promise<HandoffFile | undefined> {
  const last = await readLastPrd(ports, projectRoot, path);
  const committed =
    last && handoff.text.trim() && (await ports.git.show(projectRoot, "HEAD", portableRelative(projectRoot, path)));
  return committed && withLf(committed) === withLf(handoff.text) ? undefined : last;
}

/** By the Session line or, so that deleting it does not switch the gate off, by the name in the LOG line. */
function sessionOf({ format, header }: Handoff): string | undefined {
  if (format !== "prd" && format !== "brief") return undefined;
  return header.session ?? /LOG-([\w-]{1,100})\.md/.exec(header.log ?? "")?.[1];
}

/** From the LOGs in the project or, for a session that a search found and nobody saved, from the index. */
async function readCitedItems(
  ports: LoadPorts,
  { path, projectRoot, handoff }: PlacedHandoff,
): Promise<Record<string, LogItem>> {
  const wanted = inheritedIds(handoff);
  const published = await readInheritedItems(ports, { handoffPath: path, projectRoot }, wanted);
  const missing = [...wanted].filter(([prefix, ids]) => [...ids].some((id) => !published[`${id}@${prefix}`]));
  return { ...(await readIndexedItems(ports, new Map(missing))), ...published };
}

/** The ids that a handoff cites of each earlier session. */
function inheritedIds({ citations, quotedCitations }: Handoff): Map<string, Set<string>> {
  const ids = new Map<string, Set<string>>();
  for (const { id, session } of [...citations, ...quotedCitations]) {
    if (session) ids.set(session, (ids.get(session) ?? new Set<string>()).add(id));
  }
  return ids;
}

function factsOf(item: PlanItem): PlanItemFacts {
  return {
    id: item.id,
    title: item.title,
    stepTitle: stepTitleOf(item),
    done: item.status === "done",
    doneWhen: item.pronto,
    openDecision: awaitsDecision(item) ? item.pendencia : undefined,
  };
}

/**
 * How many directions the session has that its manifest lacks. A transcript outside the agents' folders is known only
 * to the manifest. Nothing but a count is taken from it.
 */
export async function countNewerDirections({ sessions }: LoadPorts, manifest: Manifest): Promise<number> {
  const found = (await attempt(sessions.find(manifest.session))).value?.path;
  const named = manifest.transcripts.slice(0, 1).filter((path) => isAbsolute(path) && !/^[\\/]{2}/.test(path));
  const counts = [0];
  for (const transcript of new Set([...(found ? [found] : []), ...named])) {
    const { value: session } = await attempt(sessions.read(transcript));
    if (session && sessionName(session.id) === sessionName(manifest.session))
      counts.push(countUnlisted(session, manifest));
  }
  return Math.max(...counts);
}

async function readBridgeFacts(
  ports: LoadPorts,
  { path, projectRoot }: PlacedHandoff,
): Promise<{ readonly todolist?: Attempt<string | undefined>; readonly previousText?: string }> {
  const { files, git } = ports;
  const todolist = join(dirname(path), "todolist.md");
  const repository = await git.repository(projectRoot);
  const isOwn = await files.contains(projectRoot, todolist);
  return {
    todolist: isOwn ? await orNothing(readHandoffText(ports, todolist)) : undefined,
    previousText: repository?.commit
      ? await git.show(
          repository.root,
          repository.commit,
          portableRelative(repository.root, await files.realPath(path)),
        )
      : undefined,
  };
}
