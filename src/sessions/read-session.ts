import { statSync } from "node:fs";
import { READERS } from "../agents";
import { HandoffError, readFailure } from "../platform/errors";
import { Pace, type Work } from "../platform/work";
import type { Cache } from "./cache";
import { createDisk, statFile } from "./disk";
import { isDocument } from "./jsonl/chunks";
import { LINE_LIMIT_BYTES } from "./jsonl/lines";
import { readTranscript } from "./jsonl/read-transcript";
import type { AgentReader, Inherited, Transcript } from "./jsonl/reader";
import { createFastParser, type LinesParser } from "./jsonl/scanner";
import { openTranscript } from "./jsonl/transcript";
import { cleanOutline } from "./outline";
import { assembleSession, type SourceRecording } from "./recording/assemble";
import { MAIN_SOURCE } from "./recording/recorder";
import type { Session } from "./session";

/** The share of the progress that the main transcript takes; companions are known only after it. */
const MAIN_SHARE = 0.9;

/** Reads a transcript with all that it inherits and its companions. Every failure is a `HandoffError`. */
export async function readSession(
  path: string,
  cache: Cache,
  work?: Work,
  parse: LinesParser = createFastParser(),
): Promise<Session> {
  const pace = new Pace(work);
  const { reader, file } = await namingFile(path, () => Promise.resolve(identify(path)));
  const disk = createDisk();
  const shared = { reader, parse, pace, cache };
  const inherited = (): readonly Inherited[] => reader.inherited?.(file, disk) ?? [];
  const main = await namingFile(path, () =>
    readTranscript({ ...shared, path, source: MAIN_SOURCE, inherited, progress: (share) => share * MAIN_SHARE }),
  );

  const recordings: SourceRecording[] = [{ source: MAIN_SOURCE, recording: main.recording }];
  const transcripts = new Set([path, ...main.inheritedPaths]);
  let { damagedLines } = main;
  const companions = reader.companions?.(file, disk, main) ?? [];
  for (const [index, companion] of companions.entries()) {
    if (transcripts.has(companion.path) || !statFile(companion.path)) continue;
    const progress = (share: number): number => MAIN_SHARE + ((1 - MAIN_SHARE) * (index + share)) / companions.length;
    const read = await namingFile(companion.path, () =>
      readTranscript({ ...shared, ...companion, inherited: () => [], progress }),
    );
    recordings.push({ source: companion.source, recording: read.recording });
    transcripts.add(companion.path);
    damagedLines += read.damagedLines;
  }

  const outline = cleanOutline(path, reader.outline(file, disk));
  await pace.pause(1);
  return assembleSession({ agent: reader.agent, outline, transcripts: [...transcripts], recordings, damagedLines });
}

function identify(path: string): { reader: AgentReader; file: Transcript } {
  const stats = statSync(path);
  if (!stats.isFile()) throw new HandoffError({ code: "not-a-file", path });
  if (stats.size === 0) throw new HandoffError({ code: "empty-transcript", path });
  if (isDocument(path) && stats.size > LINE_LIMIT_BYTES)
    throw new HandoffError({ code: "too-large", path, limitBytes: LINE_LIMIT_BYTES });
  const file = openTranscript(path, stats.size);
  for (const records of [file.first(), file.last()]) {
    for (const record of records) {
      const reader = READERS.find((candidate) => candidate.recognises(record));
      if (reader) return { reader, file };
    }
  }
  throw new HandoffError({ code: "foreign-transcript", path });
}

/** Words a refusal of the system, naming the file that it was about. */
async function namingFile<T>(path: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw readFailure("path" in error && typeof error.path === "string" ? error.path : path, error);
  }
}
