import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AGENTS } from "../../src/agents";
import { createFiles } from "../../src/platform/files";
import { createCache } from "../../src/sessions/cache";
import { createDisk } from "../../src/sessions/disk";
import { JsonlSource } from "../../src/sessions/jsonl/source";
import { readSession } from "../../src/sessions/read-session";
import { createScratch, FIXTURES } from "../support/scratch";

const NO_CACHE = { read: async () => undefined, write: async () => undefined };

const folderOf = (agent) => ["agents", "more-agents"].map((set) => join(FIXTURES, set, agent)).find(existsSync);

/** Every captured transcript of every reader, as `[agent, path within its config folder]`. */
export const CAPTURES = AGENTS.flatMap(({ id: agent, sources }) => {
  const patterns = sources.flatMap(({ reader }) => reader?.patterns ?? []);
  const folder = folderOf(agent);
  return createDisk()
    .transcriptsIn(folder, patterns)
    .filter((path) => path.endsWith(".jsonl"))
    .map((path) => [agent, path.slice(folder.length + 1)]);
});

/** A copy of a capture with the files around it, to be changed and read. */
export function copyCapture(agent, name) {
  const { folder } = createScratch();
  cpSync(folderOf(agent), join(folder, agent), { recursive: true });
  return openFile(folder, join(folder, agent, name));
}

/** The agents, with every JSONL source on one parser if one is given. */
function parsingWith(parse) {
  const swap = (source) => (parse && source.reader ? new JsonlSource(source.reader, () => parse) : source);
  return AGENTS.map((agent) => ({ ...agent, sources: agent.sources.map(swap) }));
}

export function openFile(folder, path) {
  const state = join(folder, "state");
  const cache = createCache(createFiles(state), state);
  const machine = { home: folder, variables: {}, platform: process.platform };
  const cacheFolder = join(state, "cache", "sessions");
  return {
    path,
    lines: readFileSync(path, "utf8").trimEnd().split("\n"),
    write: (content) => writeFileSync(path, content),
    cacheFiles: () => readdirSync(cacheFolder).map((file) => join(cacheFolder, file)),
    read: (parse, work) => readSession(parsingWith(parse), path, { cache, machine }, work),
    readAfresh: (parse) => readSession(parsingWith(parse), path, { cache: NO_CACHE, machine }),
  };
}

/** The session, or the failure that the user would be told of. Anything else is thrown on. */
export function outcomeOf(reading) {
  return reading.catch((error) => error.failure ?? Promise.reject(error));
}

/** Changes every value in JSON data, from the leaves up. */
export function mapValues(value, change) {
  if (Array.isArray(value)) return change(value.map((item) => mapValues(item, change)));
  if (typeof value !== "object" || value === null) return change(value);
  return change(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapValues(item, change)])));
}
