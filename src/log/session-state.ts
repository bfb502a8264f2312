import { isAbsolute, join } from "node:path";
import * as z from "zod/mini";
import type { System } from "../platform/environment";
import { orNothing } from "../platform/errors";
import { parseJsonAs } from "../platform/json";
import { sessionName } from "./layout";

export type StatePorts = Pick<System, "files" | "environment">;

export function workingLogsFolder({ environment }: StatePorts): string {
  return join(environment.stateFolder, "logs");
}

/** Where the state folder keeps a session's working LOG and the notes about it. */
export function workingFolder(
  ports: StatePorts,
  session: string,
): { readonly folder: string; readonly within: string } {
  return { folder: join(workingLogsFolder(ports), sessionName(session)), within: ports.environment.stateFolder };
}

/** Whoever gives out a session's ids holds this. Take it before the project's lock. */
export function withSessionLock<T>(ports: StatePorts, session: string, work: () => Promise<T>): Promise<T> {
  return ports.files.withLock(workingFolder(ports, session).folder, work);
}

/** A small JSON file of the state folder. Each is only a hint, so one that is broken counts as absent. */
export async function readNote<Schema extends z.ZodMiniType>(
  ports: StatePorts,
  path: string,
  schema: Schema,
): Promise<z.output<Schema> | undefined> {
  const note = parseJsonAs(schema, (await orNothing(ports.files.readUtf8(path))) ?? "");
  return "value" in note ? note.value : undefined;
}

export function writeNote({ files, environment }: StatePorts, path: string, note: object): Promise<void> {
  const text = `${JSON.stringify({ format_version: 1, ...note })}\n`;
  return files.write(path, text, { within: environment.stateFolder, private: true });
}

function publishedNotePath(ports: StatePorts, session: string): string {
  return join(workingFolder(ports, session).folder, "published.json");
}

/** The project that the session's LOG was last published into. */
export async function publishedRoot(ports: StatePorts, session: string): Promise<string | undefined> {
  const root = (await readNote(ports, publishedNotePath(ports, session), z.object({ root: z.string() })))?.root;
  return root !== undefined && isAbsolute(root) ? root : undefined;
}

export async function notePublishedRoot(ports: StatePorts, session: string, root: string): Promise<void> {
  if ((await publishedRoot(ports, session)) !== root)
    await writeNote(ports, publishedNotePath(ports, session), { root });
}
