import { createHash } from "node:crypto";
import { join } from "node:path";
import { version } from "../../../package.json";
import { encodeInBatches } from "../../core/batches";
import { orNothing } from "../../usecases/attempt";
import type { Files } from "../../usecases/ports/files";
import { splitLines } from "./lines";

/** Raise it when a reader, the redaction rules or a stored shape changes between two releases. */
const REVISION = 7;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const MOST_FILES = 300;
const SEAL_LENGTH = 40;
const ROOM_PER_ITEM = 1000;

/** JSON data. The list is stored a hundred to a line, so that no text as large as the file is made. */
export interface Cached {
  readonly head?: unknown;
  readonly list: readonly unknown[];
}

/** Private files in the state folder that only spare work. One that is lost, damaged or of another release is a miss. */
export interface Cache {
  read(key: string): Promise<(Cached & { readonly bytes: number }) | undefined>;
  /** Also removes files that are too old or too many. */
  write(key: string, cached: Cached): Promise<void>;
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
      const content = await orNothing(files.readBytes(pathOf(key)));
      const body = content?.subarray(SEAL_LENGTH);
      if (!body || content?.toString("latin1", 0, SEAL_LENGTH) !== sealOf(body)) return undefined;
      const [head, ...batches] = splitLines(body).map((line): unknown => JSON.parse(line.toString()));
      return { head, list: batches.flat(), bytes: body.length };
    },
    async write(key, { head = null, list }) {
      const content = encodeInBatches({
        start: Buffer.from(" ".repeat(SEAL_LENGTH) + JSON.stringify(head)),
        list,
        render: (batch) => `\n${JSON.stringify(batch)}`,
        room: list.length * ROOM_PER_ITEM,
      });
      content.write(sealOf(content.subarray(SEAL_LENGTH)));
      await orNothing(files.write(pathOf(key), content, { within: stateFolder, private: true }).then(prune));
    },
  };
}

function sealOf(body: Uint8Array): string {
  return createHash("sha1").update(`${version} ${REVISION}`).update(body).digest("hex");
}
