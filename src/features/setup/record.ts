import { join } from "node:path";
import * as z from "zod/mini";
import { HandoffError } from "../../platform/errors";
import { parseJsonAs } from "../../platform/json";
import type { Ports } from "../ports";

export type SetupPorts = Pick<Ports, "environment" | "files" | "now">;

const FORMAT_VERSION = 1;

const recordSchema = z.object({
  format_version: z.int(),
  /** Of the runtime copy. */
  version: z.string(),
  executable: z.string(),
  /** The copy's files in `dist`. */
  bundles: z.array(z.string()),
  /** Each file that set-up changed, with the copy of what it held before; null if it was not there. */
  originals: z.record(z.string(), z.nullable(z.string())),
});

export type SetupRecord = Readonly<Omit<z.output<typeof recordSchema>, "format_version">>;

export function recordPath({ environment }: SetupPorts): string {
  return join(environment.stateFolder, "setup.json");
}

/** Undefined when no agent is set up. A damaged record counts as none: the agents' own files say what is installed. */
export async function readRecord(ports: SetupPorts): Promise<SetupRecord | undefined> {
  const path = recordPath(ports);
  const record = parseJsonAs(recordSchema, (await ports.files.readUtf8(path)) ?? "");
  if ("reason" in record) return undefined;
  const { format_version: version, ...rest } = record.value;
  if (version > FORMAT_VERSION) throw new HandoffError({ code: "newer-format", path, version });
  return rest;
}

export async function writeRecord(ports: SetupPorts, record: SetupRecord): Promise<void> {
  const text = `${JSON.stringify({ format_version: FORMAT_VERSION, ...record }, undefined, 2)}\n`;
  await ports.files.write(recordPath(ports), text, { within: ports.environment.stateFolder, private: true });
}
