import { basename, dirname, join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { orNothing } from "../../platform/errors";
import { asObject, asObjects, asString, asTime, firstOf, type JsonObject } from "../../platform/fields";
import { ancestors } from "../../platform/paths";
import type { Disk } from "../../sessions/disk";
import type { Companion, Inherited, Transcript } from "../../sessions/jsonl/reader";
import { folderHash, type Outline, transcriptName } from "../../sessions/outline";
import { opensHelperRun } from "../../sessions/words/client-text";
import { builtInTemplate, commandFiles, type Placeholders, templateOf } from "../../sessions/words/template-files";
import type { Template } from "../../sessions/words/templates";
import { titleIn, tokensIn } from "./operations";
import { displayed, sentByUser, startsSubagent, textsOf } from "./user-text";

export const PATTERNS = ["tmp/*/chats/session-*.jsonl", "tmp/*/chats/session-*.json"];

const WORKSPACE_FOLDER = /(?:\*\*Workspace Directories:\*\*\n {1,8}- |working in the directory: )(.+)/;

export function isHeader(record: JsonObject): boolean {
  return typeof record.sessionId === "string" && typeof record.projectHash === "string";
}

function headerOf(file: Transcript | undefined): JsonObject {
  const [first] = file?.first() ?? [];
  return first && isHeader(first) ? first : {};
}

/** The older layout is one document that holds its messages. */
function* messagesIn(records: Iterable<JsonObject>, newestFirst = false): Generator<JsonObject> {
  for (const record of records) {
    const held = asObjects(record.messages ?? asObject(record.$set).messages);
    yield* held.length === 0 ? [record] : newestFirst ? held.reverse() : held;
  }
}

export function outline(file: Transcript, disk: Disk): Outline {
  const header = headerOf(file);
  const cwdHash = asString(header.projectHash);
  const prompt = firstOf(messagesIn(file.first('"user"')), promptIn);
  const tokens = firstOf(messagesIn(file.last('"tokens"'), true), tokensIn);
  return {
    id: asString(header.sessionId) ?? transcriptName(file.path),
    cwd: projectOf(file, disk, cwdHash) ?? "",
    cwdHash,
    title: firstOf(file.last('"summary"'), (record) => titleIn(asObject(record.$set ?? record))) ?? prompt,
    updated: firstOf(file.last(), (record) => asTime(asObject(record.$set ?? record).lastUpdated ?? record.timestamp)),
    tokens,
    helper: startsSubagent(prompt) || opensHelperRun(prompt),
    empty: (prompt ?? tokens) === undefined || header.kind === "subagent",
  };
}

function promptIn(message: JsonObject): string | undefined {
  const sent = message.type === "user" ? sentByUser(message.content) : undefined;
  return sent && (displayed(message) ?? sent).text;
}

/** The records name the project only by a hash of its path. Without side files, that is tried on the paths in them. */
function projectOf(file: Transcript, disk: Disk, hash: string | undefined): string | undefined {
  const store = dirname(dirname(file.path));
  const marked = disk.text(join(store, ".project_root"))?.trim();
  if (marked) return marked;

  const hashed = (path: string): boolean => folderHash(path) === hash;
  const projects = Object.entries(asObject(disk.json(join(store, "..", "..", "projects.json"))?.projects));
  const listed = projects.find(([path, name]) => name === basename(store) || hashed(path))?.[0];
  return (
    listed ??
    firstOf(messagesIn(file.first()), (message) => {
      const stated = WORKSPACE_FOLDER.exec(message.type === "user" ? (textsOf(message.content)[0] ?? "") : "")?.[1];
      return stated ?? pathsIn(message).flatMap(ancestors).find(hashed);
    })
  );
}

function pathsIn(message: JsonObject): string[] {
  return asObjects(message.toolCalls)
    .flatMap(({ args, resultDisplay }) => [asObject(args), asObject(resultDisplay)])
    .flatMap(({ file_path, absolute_path, dir_path, path, filePath }) => [
      file_path,
      absolute_path,
      dir_path,
      path,
      filePath,
    ])
    .filter((path): path is string => typeof path === "string" && path.length < 1024);
}

/** `!{…}` and `@{…}` are filled with the output of a command and with a file. */
const PLACEHOLDERS: Placeholders = {
  pattern: /\{\{args\}\}|[!@]\{(?:[^{}]|\{\{args\}\})*\}/g,
  isTyped: (slot) => slot === "{{args}}",
};

export function templates(file: Transcript, disk: Disk, cwd: string): Template[] {
  const folders = [join(file.path, "../../../../commands"), ...(cwd ? [join(cwd, ".gemini", "commands")] : [])];
  const custom = commandFiles(disk, folders, ".toml").flatMap(({ name, text }) => {
    const prompt = asString(orNothing(() => parseToml(text))?.prompt);
    return prompt ? templateOf(name, prompt, PLACEHOLDERS) : [];
  });
  return [
    builtInTemplate("init", "You are an AI agent that brings the power of Gemini directly into the terminal"),
    ...custom,
  ];
}

/** Older versions went on in a new file, under the same session id, after `/compress`. */
export function inherited(file: Transcript, disk: Disk): Inherited[] {
  const id = asString(headerOf(file).sessionId);
  if (id === undefined) return [];
  return disk
    .transcriptsIn(dirname(file.path), ["session-*.jsonl", "session-*.json"])
    .filter((path) => transcriptName(path).endsWith(id.slice(0, 8)) && transcriptName(path) < transcriptName(file.path))
    .filter((path) => headerOf(disk.transcript(path)).sessionId === id)
    .sort()
    .map((path) => ({ path, endsAt: () => false, rest: "ignored" }));
}

export function companions(file: Transcript, disk: Disk): Companion[] {
  const id = asString(headerOf(file).sessionId);
  if (id === undefined || !/^[\w-]+$/.test(id)) return [];
  const paths = disk.transcriptsIn(join(dirname(file.path), id), ["*.jsonl"]);
  return paths.map((path) => ({ path, source: basename(path, ".jsonl") }));
}
