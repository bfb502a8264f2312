import { statSync } from "node:fs";
import { HandoffError } from "../platform/errors";
import { Pace, type Work } from "../platform/work";
import { namingFile } from "./disk";
import { isDocument } from "./jsonl/chunks";
import { LINE_LIMIT_BYTES } from "./jsonl/lines";
import { openTranscript } from "./jsonl/transcript";
import { assembleSession } from "./recording/assemble";
import type { Session } from "./session";
import type { ReadContext, SessionKeeper, SessionSource } from "./source";

/** Reads a session through the source that owns it. Every failure is a `HandoffError`. */
export function readSession(
  agents: readonly SessionKeeper[],
  reference: string,
  context: Pick<ReadContext, "cache" | "machine">,
  work?: Work,
): Promise<Session> {
  return namingFile(reference, async () => {
    const pace = new Pace(work);
    const { agent, source } = identify(agents, reference);
    const parts = await source.read(reference, { ...context, agent: agent.id, pace });
    await pace.pause(1);
    return assembleSession(agent, parts);
  });
}

function identify(agents: readonly SessionKeeper[], path: string): { agent: SessionKeeper; source: SessionSource } {
  const sources = agents.flatMap((agent) => agent.sources.map((source) => ({ agent, source })));
  const byReference = sources.find(({ source }) => source.owns(path));
  if (byReference) return byReference;

  const stats = statSync(path);
  if (!stats.isFile()) throw new HandoffError({ code: "not-a-file", path });
  if (stats.size === 0) throw new HandoffError({ code: "empty-transcript", path });
  if (isDocument(path) && stats.size > LINE_LIMIT_BYTES)
    throw new HandoffError({ code: "too-large", path, limitBytes: LINE_LIMIT_BYTES });
  const file = openTranscript(path, stats.size);
  for (const records of [file.first(), file.last()]) {
    for (const record of records) {
      const byRecord = sources.find(({ source }) => source.owns(path, record));
      if (byRecord) return byRecord;
    }
  }
  throw new HandoffError({ code: "foreign-transcript", path, agents: agents.map(({ name }) => name) });
}
