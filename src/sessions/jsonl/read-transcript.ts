import { statSync } from "node:fs";
import { cleanStrings } from "../../secrets/clean-text";
import { statFile } from "../disk";
import { Recorder } from "../recording/recorder";
import type { Recording } from "../recording/recording";
import type { ReadContext } from "../source";
import {
  type ByteRange,
  type ReadCheckpoint,
  type InheritedFile,
  isWorthStoring,
  loadCheckpoint,
  onlyGrows,
  takeFingerprint,
} from "./checkpoint";
import { type Feed, feedFile, feedLines } from "./feed";
import type { AgentReader, Inherited, Reading } from "./reader";

export interface TranscriptJob extends Pick<Feed, "reader" | "parse">, ReadContext {
  readonly path: string;
  readonly source: string;
  /** Asked only when there is no checkpoint, since finding a parent can take a search. */
  readonly inherited: () => readonly Inherited[];
  /** Maps the share of this job that is done to that of the whole work. */
  readonly progress: (share: number) => number;
}

export interface TranscriptRead {
  readonly recording: Recording;
  readonly state: unknown;
  readonly inheritedPaths: readonly string[];
  readonly damagedLines: number;
}

interface Pass {
  readonly job: TranscriptJob;
  readonly recorder: Recorder;
  readonly reading: Reading;
  /** The share of the whole work that is done after so many more bytes. */
  readonly progress: (bytes: number) => number;
}

/** Reads one transcript after those that it inherits, going on from its checkpoint when that still holds. */
export async function readTranscript(job: TranscriptJob): Promise<TranscriptRead> {
  const { reader, cache, path, source } = job;
  const key = `${job.agent} ${source} ${path}`;
  const saved = await loadCheckpoint(cache, key);
  const stats = statSync(path);
  const from = saved?.print.end ?? 0;
  const parents = saved ? [] : job.inherited().filter((parent) => statFile(parent.path));
  const newBytes = parents.reduce((sum, parent) => sum + statSync(parent.path).size, stats.size - from);

  const recorder = new Recorder(source, saved?.recording);
  const reading = reader.start(recorder, saved?.state, path);
  let done = 0;
  const pass: Pass = { job, recorder, reading, progress: (bytes) => job.progress((done + bytes) / (newBytes || 1)) };
  const inherited = [...(saved?.inherited ?? [])];
  let damagedLines = saved?.damagedLines ?? 0;
  for (const parent of parents) {
    const read = await readInherited(parent, pass);
    inherited.push(read.file);
    damagedLines += read.damagedLines;
    done += read.file.print.size;
  }

  const statements = [...(saved?.print.statements ?? [])];
  const feed = ownFeed(pass, from, statements);
  const fed = !saved || onlyGrows(path) ? await feedFile(path, from, feed) : undefined;
  damagedLines += fed?.damagedLines ?? 0;
  let state = reading.save();
  if (fed && isWorthStoring(newBytes, saved)) {
    const print = takeFingerprint(path, stats, fed.end, statements);
    const recording = recorder.snapshot();
    await cache.write(key, {
      inherited,
      print,
      damagedLines,
      recording,
      state: cleanStrings(state),
    } satisfies ReadCheckpoint);
  }
  if (fed?.unfinished) {
    damagedLines += feedLines(fed.unfinished, feed).damagedLines;
    state = reading.save();
  }

  reading.finish?.();
  const inheritedPaths = inherited.map(({ print }) => print.path);
  return { recording: recorder.snapshot(), state, inheritedPaths, damagedLines };
}

/** Feeds every record to the reading, and notes the lines on which the user spoke. */
function ownFeed({ job, recorder, reading, progress }: Pass, from: number, statements: ByteRange[]): Feed {
  return {
    ...job,
    progress: (position) => progress(position - from),
    take(record, start, end) {
      const before = recorder.statements;
      reading.take(record);
      if (recorder.statements > before) statements.push([start, end]);
      return true;
    },
  };
}

async function readInherited(parent: Inherited, pass: Pass): Promise<{ file: InheritedFile; damagedLines: number }> {
  const { job, recorder, reading } = pass;
  const stats = statSync(parent.path);
  const statements: ByteRange[] = [];
  const live = ownFeed(pass, 0, statements);
  let rewound: Reading | undefined;
  const feed: Feed = {
    ...live,
    take(record, start, end) {
      if (!rewound && !parent.endsAt(record, start)) return live.take(record, start, end);
      if (parent.rest === "ignored") return false;
      rewound ??= startRewound(job.reader, recorder, reading);
      rewound.take(record);
      return true;
    },
  };
  const { end, stopped, unfinished, damagedLines } = await feedFile(parent.path, 0, feed);
  const lastDamaged = unfinished ? feedLines(unfinished, feed).damagedLines : 0;
  recorder.setRetracting(false);
  return {
    file: { print: takeFingerprint(parent.path, stats, end, statements), mayGrow: stopped },
    damagedLines: damagedLines + lastDamaged,
  };
}

function startRewound(reader: AgentReader, recorder: Recorder, reading: Reading): Reading {
  recorder.setRetracting(true);
  return reader.start(recorder, structuredClone(reading.save()));
}
