import { createHash } from "node:crypto";
import { join } from "node:path";
import { version } from "../../../package.json";
import { orNothing } from "../../usecases/attempt";
import type { Files } from "../../usecases/ports/files";

/** Raise it when a reader, the redaction rules or a stored shape changes between two releases. */
const REVISION = 6;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const MOST_FILES = 300;
const SEAL_LENGTH = 40;

/** Private files in the state folder that only spare work. One that is lost, damaged or of another release is a miss. */
export interface Cache {
  read(key: string): Promise<{ readonly parts: readonly unknown[]; readonly bytes: number } | undefined>;
  /** Each part is a line of JSON, so no text as large as the file is made. Also removes files too old or too many. */
  write(key: string, parts: readonly unknown[]): Promise<void>;
}

export function createCache(files: Files, stateFolder: string): Cache {
  const folder = join(stateFolder, "cache", "sessions");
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
      const stored = await orNothing(files.readBytes(pathOf(key)));
      if (!stored) return undefined;
      const content = Buffer.from(stored.buffer, stored.byteOffset, stored.length);
      const body = content.subarray(SEAL_LENGTH);
      if (content.toString("latin1", 0, SEAL_LENGTH) !== sealOf(body)) return undefined;
      return { parts: parseLines(body), bytes: body.length };
    },
    async write(key, parts) {
      const lines = parts.map((part) => Buffer.from(`${JSON.stringify(part)}\n`));
      const content = Buffer.concat([Buffer.alloc(SEAL_LENGTH), ...lines]);
      content.write(sealOf(content.subarray(SEAL_LENGTH)));
      await orNothing(files.write(pathOf(key), content, { within: stateFolder, private: true }).then(prune));
    },
  };
}

function parseLines(body: Buffer): unknown[] {
  const parts: unknown[] = [];
  for (let start = 0, end = body.indexOf("\n"); end >= 0; start = end + 1, end = body.indexOf("\n", start))
    parts.push(JSON.parse(body.toString("utf8", start, end)));
  return parts;
}

function sealOf(body: Uint8Array): string {
  return createHash("sha1").update(`${version} ${REVISION}`).update(body).digest("hex");
}
