import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AGENTS } from "../../src/agents";
import { readEnvironment } from "../../src/platform/environment";
import { createFiles } from "../../src/platform/files";
import { createSessions } from "../../src/sessions";
import { createScratch } from "./scratch";

/** The sessions of a scratch machine. */
export function sessionsOn(scratch, { variables = {}, extraFolders = [] } = {}) {
  const environment = readEnvironment({ ...scratch.variables, ...variables });
  return createSessions({ agents: AGENTS, environment, files: createFiles(environment.stateFolder), extraFolders });
}

/** A file to search for ASCII text, which a cache stores with one byte for a letter or with two. */
export function asciiIn(path) {
  return readFileSync(path, "latin1").replaceAll("\0", "");
}

export function toLines(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

/** Reads a transcript with this content, alone on a new machine. */
export function readContent(content, name = "transcript.jsonl") {
  const scratch = createScratch();
  const path = join(scratch.folder, name);
  writeFileSync(path, content);
  return sessionsOn(scratch).read(path);
}

export function readRecords(records, name = "transcript.jsonl") {
  return readContent(toLines(records), name);
}

export function entriesOf(session, kind) {
  return session.entries.filter((entry) => entry.kind === kind);
}

/** The text of each direction that was not rewound. */
export function directionsOf(session) {
  return entriesOf(session, "direction")
    .filter((entry) => !entry.retracted)
    .map((entry) => entry.text);
}
