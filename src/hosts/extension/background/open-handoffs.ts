import { isDeepStrictEqual } from "node:util";
import { runGate } from "../../../features/gate/gate";
import {
  countNewerDirections,
  type LoadedHandoff,
  loadHandoff,
  type LoadPorts,
} from "../../../features/gate/load-handoff";
import { topLine } from "../../../features/gate/places";
import { type Verdict, verdictOf } from "../../../features/gate/verdict";
import { qualifiedId } from "../../../handoff/citations";
import type { Handoff, HandoffFormat } from "../../../handoff/handoff";
import { HANDOFF_LIMIT_BYTES, parseHandoff } from "../../../handoff/parse";
import type { Span } from "../../../platform/text";
import type { HandoffFacts } from "../../protocol/editor";
import { type PackedLog, packLog } from "./packed-log";
import { type ListedProblem, listProblems } from "./problem-list";

export interface JudgeInput {
  /** Names the document, as one file can be open in several versions. */
  readonly key: string;
  readonly path: string;
  readonly text: string;
  /** The disk may have changed since the last call. */
  readonly reread: boolean;
  readonly skipTranscript: boolean;
  /** The digest of the packed LOG that the caller has. */
  readonly heldLog: string | undefined;
}

/** The gate's verdict on one text. It holds no parse and no LOG item: the extension host is slow to take those in. */
export interface Judgement {
  readonly path: string;
  readonly projectRoot: string;
  readonly format: HandoffFormat;
  readonly topLine: Span;
  readonly verdict: Verdict;
  readonly problems: readonly ListedProblem[];
  readonly facts: HandoffFacts;
  readonly log?: { readonly path: string; readonly session: string };
  /** Absent when there is no LOG, or the caller holds it. */
  readonly packedLog?: PackedLog;
}

interface Reading {
  readonly loaded: LoadedHandoff;
  readonly packedLog?: PackedLog;
}

/** Keeps what was read from disk for each open handoff, so that typing reruns the rules alone. */
export class OpenHandoffs {
  private readonly readings = new Map<string, Reading>();

  async judge(ports: LoadPorts, input: JudgeInput): Promise<Judgement> {
    const known = this.readings.get(input.key);
    const typed = known && !input.reread ? reparse(known.loaded, input.text) : undefined;
    if (known && typed) return judgementOf(typed, known, input.heldLog);

    const reading = readingOf(await loadHandoff(ports, input), known);
    this.readings.set(input.key, reading);
    return judgementOf(reading.loaded.handoff, reading, input.heldLog);
  }

  /** The fact that `skipTranscript` left out. */
  async countNewerDirections(ports: LoadPorts, key: string): Promise<number> {
    const loaded = this.readings.get(key)?.loaded;
    return loaded?.log && loaded.handoff.format === "prd" ? countNewerDirections(ports, loaded.log.manifest) : 0;
  }

  forget(key: string): void {
    this.readings.delete(key);
  }
}

/** Undefined when the new text calls for other facts than those that were read. */
function reparse(loaded: LoadedHandoff, text: string): Handoff | undefined {
  if (text.length > HANDOFF_LIMIT_BYTES) return undefined;
  const handoff = parseHandoff(text, loaded);
  return diskQuestions(handoff) === diskQuestions(loaded.handoff) ? handoff : undefined;
}

/** All that a handoff's text decides about what is read from disk for it. */
function diskQuestions({ format, header, paths, citations, quotedCitations }: Handoff): string {
  const inherited = new Set([...citations, ...quotedCitations].filter(({ session }) => session).map(qualifiedId));
  return JSON.stringify([format, header, [...new Set(paths.map(({ path }) => path))], [...inherited]]);
}

/** An unchanged LOG keeps its packing and its array of items, by whose identity the gate skips work. */
function readingOf(loaded: LoadedHandoff, earlier: Reading | undefined): Reading {
  const { log, context } = loaded;
  if (!log) return { loaded };
  const items = earlier?.loaded.log?.items;
  if (!items || !isDeepStrictEqual(items, log.items)) return { loaded, packedLog: packLog(log.items) };
  return { ...earlier, loaded: { ...loaded, log: { ...log, items }, context: { ...context, items } } };
}

function judgementOf(handoff: Handoff, { loaded, packedLog }: Reading, heldLog: string | undefined): Judgement {
  const { path, projectRoot, headingAliases, log } = loaded;
  const { items, ...context } = loaded.context;
  const result = runGate(handoff, loaded.context);
  return {
    path,
    projectRoot,
    format: handoff.format,
    topLine: topLine(handoff),
    verdict: verdictOf(result),
    problems: listProblems(handoff, result.findings),
    facts: { context, parseOptions: { headingAliases } },
    log: log && { path: log.logPath, session: log.manifest.session },
    packedLog: packedLog?.digest === heldLog ? undefined : packedLog,
  };
}
