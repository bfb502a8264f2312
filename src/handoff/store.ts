// The only code that opens, writes or archives a handoff. `finder.ts` finds them.
import { sessionName, SHORTEST_PREFIX } from "../log/layout";
import type { System } from "../platform/environment";
import { type Attempt, attempt, HandoffError, orNothing } from "../platform/errors";
import { archive, lastCopyPath, listVersionsOf } from "../project/archive";
import { ataFolder } from "../project/paths";
import { readSettings } from "../project/settings";
import type { Handoff, ParseOptions } from "./handoff";
import { HANDOFF_LIMIT_BYTES, parseHandoff } from "./parse";

type FilePorts = Pick<System, "files">;

export interface HandoffFile {
  readonly path: string;
  readonly handoff: Handoff;
}

/** A handoff's text, or undefined when it is absent. Where its encoding is a guess, `failure` says so. */
export async function readHandoffText({ files }: FilePorts, path: string): Promise<Attempt<string | undefined>> {
  const certain = await attempt(files.readCertainText(path, HANDOFF_LIMIT_BYTES));
  return certain.failure ? { ...certain, value: await files.readText(path, HANDOFF_LIMIT_BYTES) } : certain;
}

/** The text of a file that is about to be rewritten. Throws `outside-project` and `uncertain-encoding`. */
export async function readTextToChange({ files }: FilePorts, root: string, path: string): Promise<string | undefined> {
  if (!(await files.contains(root, path))) throw new HandoffError({ code: "outside-project", path, root });
  return files.readCertainText(path, HANDOFF_LIMIT_BYTES);
}

/**
 * A handoff as its project's settings read it. Undefined for a file that is absent, outside the project, or beyond
 * reading as a handoff. Throws `uncertain-encoding`, since its text may be copied into another file.
 */
export async function readHandoffFile(ports: FilePorts, root: string, path: string): Promise<HandoffFile | undefined> {
  const read = async (): Promise<HandoffFile | undefined> => {
    const text = await readTextToChange(ports, root, path);
    return text === undefined ? undefined : { path, handoff: parseHandoff(text, await parseOptionsOf(ports, root)) };
  };
  return orNothing(read(), "outside-project", "not-text", "too-large", "too-deep", "too-many-parts");
}

/** Settings that cannot be read are reported by the gate, and the defaults hold meanwhile. */
async function parseOptionsOf(ports: FilePorts, root: string): Promise<ParseOptions> {
  return { headingAliases: (await orNothing(readSettings(ports, root)))?.headingAliases };
}

/** Writes a handoff after archiving what it replaces, and returns that copy. Call with the project's lock held. */
export async function writeHandoff(
  ports: Pick<System, "files" | "now">,
  root: string,
  path: string,
  content: string | Uint8Array,
): Promise<string | undefined> {
  const archived = await archive(ports, root, path);
  await ports.files.write(path, content, { within: root });
  await orNothing(keepLastPrd(ports, root, path));
  return archived;
}

/** Keeps a copy of a saved PRD as it is now, in case an editor or an agent overwrites it. Any other file has no copy. */
export async function keepLastPrd(ports: FilePorts, root: string, path: string): Promise<void> {
  const handoff = (await readHandoffFile(ports, root, path))?.handoff;
  const [copy, within] = [lastCopyPath(root, path), ataFolder(root)];
  if (handoff?.format !== "prd" || !handoff.header.session) await ports.files.remove(copy, { within });
  else if (await ports.files.stat(within)) await ports.files.write(copy, handoff.text, { within });
}

export function readLastPrd(ports: FilePorts, root: string, path: string): Promise<HandoffFile | undefined> {
  return orNothing(readHandoffFile(ports, root, lastCopyPath(root, path)));
}

export function isPrdOf(file: HandoffFile | undefined, session: string): boolean {
  const author = file?.handoff.header.session;
  if (file?.handoff.format !== "prd" || author === undefined) return false;
  // The Python skill's agent may have written only the start of the id.
  return sessionName(author) === sessionName(session) || author === session.slice(0, SHORTEST_PREFIX);
}

/** A session's PRD at a path or, if another has replaced it, its last version in the archive. */
export async function findPrdOf(
  ports: FilePorts,
  root: string,
  path: string,
  session: string,
): Promise<HandoffFile | undefined> {
  for (const candidate of [path, ...(await listVersionsOf(ports, root, path)).map((version) => version.path)]) {
    const file = await orNothing(readHandoffFile(ports, root, candidate), "uncertain-encoding");
    if (isPrdOf(file, session)) return file;
  }
  return undefined;
}
