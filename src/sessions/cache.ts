import { createHash } from "node:crypto";
import { join } from "node:path";
import { Deserializer, Serializer } from "node:v8";
import { version } from "../../package.json";
import { orNothing } from "../platform/errors";
import type { Files } from "../platform/files";

/** Raise it when a reader, the redaction rules or a stored shape changes between two releases. */
export const READER_REVISION = 10;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const MOST_FILES = 300;
const SEAL_LENGTH = 40;

export interface Cached {
  readonly value: unknown;
  readonly bytes: number;
}

/** Private files in the state folder that only spare work. One that is lost, damaged or of another release is a miss. */
export interface Cache {
  read(key: string): Promise<Cached | undefined>;
  /** Takes what `structuredClone` does. Also removes files that are too old or too many. */
  write(key: string, value: unknown): Promise<void>;
}

const cacheFolder = (stateFolder: string): string => join(stateFolder, "cache", "sessions");

export function clearCache(files: Files, stateFolder: string): Promise<void> {
  return files.remove(cacheFolder(stateFolder), { within: stateFolder });
}

export function createCache(files: Files, stateFolder: string): Cache {
  const folder = cacheFolder(stateFolder);
  const pathOf = (key: string): string => join(folder, createHash("sha1").update(key).digest("hex"));

  async function prune(): Promise<void> {
    const paths = (await files.list(folder)).map(({ name }) => join(folder, name));
    const dated = await Promise.all(
      paths.map(async (path) => ({ path, time: (await files.stat(path))?.modifiedMs ?? 0 })),
    );
    for (const [rank, { path, time }] of dated.sort((a, b) => b.time - a.time).entries()) {
      if (rank >= MOST_FILES || Date.now() - time > KEPT_MS) await files.remove(path, { within: stateFolder });
    }
  }

  return {
    async read(key) {
      const content = await orNothing(files.readBytes(pathOf(key)));
      return content && decode(content);
    },
    async write(key, value) {
      const content = encode(value);
      await orNothing(files.write(pathOf(key), content, { within: stateFolder, private: true }).then(prune));
    },
  };
}

/** In V8's own format, which takes half the time that JSON does, and makes no text as large as the file. */
function encode(value: unknown): Buffer {
  const serializer = new Serializer();
  serializer.writeRawBytes(Buffer.alloc(SEAL_LENGTH));
  serializer.writeHeader();
  serializer.writeValue(value);
  const content = serializer.releaseBuffer();
  content.write(sealOf(content.subarray(SEAL_LENGTH)));
  return content;
}

function decode(content: Buffer): Cached | undefined {
  const body = content.subarray(SEAL_LENGTH);
  if (content.toString("latin1", 0, SEAL_LENGTH) !== sealOf(body)) return undefined;
  const deserializer = new Deserializer(body);
  try {
    deserializer.readHeader();
    return { value: deserializer.readValue(), bytes: body.length };
  } catch {
    // The editor and the command line share these files, and the other may run on a newer V8.
    return undefined;
  }
}

function sealOf(body: Uint8Array): string {
  return createHash("sha1").update(`${version} ${READER_REVISION}`).update(body).digest("hex");
}
