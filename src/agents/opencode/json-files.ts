// Before its database, OpenCode kept one JSON file for each session, message and part.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { asObject, asString, asTime, type JsonObject, parseObject } from "../../platform/fields";
import { createDisk, type Disk, statFile } from "../../sessions/disk";
import type { Outline } from "../../sessions/outline";
import type { SourceRecording } from "../../sessions/recording/assemble";
import { MAIN_SOURCE } from "../../sessions/recording/recorder";
import type { SessionSource } from "../../sessions/source";
import { type Message, recordConversation } from "./conversation";
import { dataFolders, templatesFor } from "./places";

/** A later release may have taken the session into its database. */
function outlineOf(path: string, { directory, title, time, parentID }: JsonObject): Outline {
  const [id, updated] = [basename(path, ".json"), asTime(asObject(time).updated)];
  return {
    id,
    cwd: asString(directory) ?? "",
    title: asString(title),
    updated,
    helper: parentID !== undefined,
    fallback: true,
  };
}

/** In the order of their ids, which begin with the time. */
function filesIn(disk: Disk, folder: string): string[] {
  return disk.list(folder).flatMap(({ name }) => (name.endsWith(".json") ? join(folder, name) : []));
}

export const jsonFilesSource: SessionSource = {
  configFolders: dataFolders,
  patterns: ["opencode/storage/session/*/ses_*.json"],
  watched: "**/*.json",
  owns: (reference) => /^ses_\w+\.json$/.test(basename(reference)),

  sessionsIn: (path, disk) => [
    {
      reference: path,
      stamp() {
        const stats = statFile(path);
        return stats && { bytes: 0, modifiedMs: stats.mtimeMs };
      },
      outline: () => outlineOf(path, disk.json(path) ?? {}),
    },
  ],

  async read(path, { machine, pace }) {
    const disk = createDisk();
    const storage = join(path, "../../..");
    let damagedLines = 0;
    const readRecord = (file: string): JsonObject => {
      const record = parseObject(readFileSync(file, "utf8"));
      if (!record) damagedLines++;
      return record ?? {};
    };
    const outline = outlineOf(path, readRecord(path));
    const children = filesIn(disk, dirname(path)).filter((other) => disk.json(other)?.parentID === outline.id);
    const recordings: SourceRecording[] = [];
    for (const file of [path, ...children]) {
      const [name, { revert, version }] = [basename(file, ".json"), disk.json(file) ?? {}];
      const messages: Message[] = [];
      for (const messageFile of filesIn(disk, join(storage, "message", name))) {
        const [id, data] = [basename(messageFile, ".json"), readRecord(messageFile)];
        messages.push({
          id,
          kind: asString(data.role) ?? "",
          data,
          parts: filesIn(disk, join(storage, "part", id)).map(readRecord),
        });
        if (pace.due) await pace.pause(0);
      }
      const source = file === path ? MAIN_SOURCE : name;
      const conversation = { messages, undoneFrom: asString(asObject(revert).messageID), version: asString(version) };
      recordings.push({ source, recording: recordConversation(source, conversation) });
    }
    return {
      outline,
      transcripts: [path],
      recordings,
      damagedLines,
      templates: templatesFor(machine, disk, outline.cwd),
    };
  },
};
