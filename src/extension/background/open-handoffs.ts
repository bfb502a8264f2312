import { isDeepStrictEqual } from "node:util";
import type { Handoff, HandoffFormat } from "../../core/formats/handoff";
import { HANDOFF_LIMIT_BYTES, parseHandoff } from "../../core/formats/parse";
import type { Finding, RuleCode } from "../../core/gate/finding";
import { runGate } from "../../core/gate/gate";
import { topLine } from "../../core/gate/places";
import { type Verdict, verdictOf } from "../../core/gate/verdict";
import type { Span } from "../../core/text";
import type { HandoffFacts } from "../../protocol/editor";
import { countNewerDirections, type LoadedHandoff, loadHandoff, type LoadPorts } from "../../usecases/load-handoff";
import { type PackedLog, packLog } from "./packed-log";

/** For each rule, so that thousands of unfiled items cannot crowd out one secret. */
const MOST_FINDINGS = 200;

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
  /** The first of each rule, in order of position. */
  readonly findings: readonly Finding[];
  /** For each rule with more findings than are listed: the first of the rest, and how many those are. */
  readonly unlisted: readonly { readonly first: Finding; readonly count: number }[];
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
function diskQuestions({ format, header, paths, citations }: Handoff): string {
  const inherited = new Set(citations.flatMap(({ id, session }) => (session ? `${id}@${session}` : [])));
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
    ...firstOfEachRule(result.findings),
    facts: { context, parseOptions: { headingAliases } },
    log: log && { path: log.logPath, session: log.manifest.session },
    packedLog: packedLog?.digest === heldLog ? undefined : packedLog,
  };
}

function firstOfEachRule(all: readonly Finding[]): Pick<Judgement, "findings" | "unlisted"> {
  const counts = new Map<RuleCode, number>();
  const findings: Finding[] = [];
  const firstLeftOut: Finding[] = [];
  for (const finding of all) {
    const before = counts.get(finding.code) ?? 0;
    counts.set(finding.code, before + 1);
    if (before < MOST_FINDINGS) findings.push(finding);
    else if (before === MOST_FINDINGS) firstLeftOut.push(finding);
  }
  const unlisted = firstLeftOut.map((first) => ({ first, count: (counts.get(first.code) ?? 0) - MOST_FINDINGS }));
  return { findings, unlisted };
}
