import { statSync } from "node:fs";
import type { JsonObject } from "../../platform/fields";
import { createDisk, type Disk, namingFile, statFile } from "../disk";
import type { Outline } from "../outline";
import type { SessionParts, SourceRecording } from "../recording/assemble";
import { MAIN_SOURCE } from "../recording/recorder";
import type { Machine, NamedPlace, ReadContext, SessionSource, SourceStamp, StoredSession } from "../source";
import { withOpenFile } from "./chunks";
import { readTranscript } from "./read-transcript";
import type { AgentReader, Inherited } from "./reader";
import { createFastParser, type LinesParser, parseWhole } from "./scanner";
import { openTranscript } from "./transcript";

/** The share of the progress that the main transcript takes; companions are known only after it. */
const MAIN_SHARE = 0.9;

/** Sessions that are one file of JSON records each, with the files that they inherit and those of their subagents. */
export class JsonlSource implements SessionSource {
  readonly patterns: readonly string[];
  readonly watched = "**/*.{jsonl,json,zst,yaml}";

  constructor(
    readonly reader: AgentReader,
    private readonly createParser: () => LinesParser = reader.borrowsRecords ? createFastParser : () => parseWhole,
  ) {
    this.patterns = reader.patterns;
  }

  configFolders(machine: Machine): readonly string[] {
    return this.reader.configFolders(machine);
  }

  namedPlaces(machine: Machine): readonly NamedPlace[] {
    return this.reader.namedPlaces?.(machine) ?? [];
  }

  sessionsIn(path: string, disk: Disk): StoredSession[] {
    let size = 0;
    const stamp = (): SourceStamp | undefined => {
      const stats = statFile(path);
      size = stats?.size ?? 0;
      return stats && { bytes: size, modifiedMs: stats.mtimeMs };
    };
    const outline = (): Outline | undefined =>
      withOpenFile(path, (read) => this.reader.outline(openTranscript(path, size, read), disk));
    return [{ reference: path, stamp, outline }];
  }

  owns(_reference: string, record?: JsonObject): boolean {
    return record !== undefined && this.reader.recognises(record);
  }

  async read(path: string, context: ReadContext): Promise<SessionParts> {
    const { reader } = this;
    const file = openTranscript(path, statSync(path).size);
    const disk = createDisk();
    const shared = { ...context, reader, parse: this.createParser() };
    const inherited = (): readonly Inherited[] => reader.inherited?.(file, disk) ?? [];
    const main = await readTranscript({
      ...shared,
      path,
      source: MAIN_SOURCE,
      inherited,
      progress: (share) => share * MAIN_SHARE,
    });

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

    const outline = reader.outline(file, disk);
    const templates = reader.templates?.(file, disk, outline?.cwd ?? "", context.machine);
    return { outline, transcripts: [...transcripts], recordings, damagedLines, templates };
  }
}
