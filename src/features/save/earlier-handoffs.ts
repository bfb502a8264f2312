import type { Handoff } from "../../handoff/handoff";
import { HANDOFF_LIMIT_BYTES, parseHandoff } from "../../handoff/parse";
import { sessionName, SHORTEST_PREFIX } from "../../log/layout";
import { citingPrefix, readPublishedLog } from "../../log/log-store";
import type { Manifest } from "../../log/manifest";
import { orNothing } from "../../platform/errors";
import { listVersionsOf } from "../../project/archive";
import type { Source } from "../draft/excerpt";
import type { Ports } from "../ports";

type FilePorts = Pick<Ports, "files">;

export interface HandoffFile {
  readonly path: string;
  readonly handoff: Handoff;
}

/** Undefined for a file that is absent, outside the project, or beyond reading as a handoff. Throws `uncertain-encoding`. */
export async function readHandoffFile(
  { files }: FilePorts,
  root: string,
  path: string,
): Promise<HandoffFile | undefined> {
  if (!(await files.contains(root, path))) return undefined;
  const reading = files
    .readCertainText(path, HANDOFF_LIMIT_BYTES)
    .then((text) => (text === undefined ? undefined : { path, handoff: parseHandoff(text) }));
  return orNothing(reading, "not-text", "too-large", "too-deep", "too-many-parts");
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

/** A handoff with what is needed to take text from it into the handoff of `heir`. */
export async function readSource(
  ports: FilePorts,
  root: string,
  { path, handoff }: HandoffFile,
  heir: string,
): Promise<Source & { readonly manifest?: Manifest }> {
  const { session } = handoff.header;
  if (session === undefined || (handoff.format !== "prd" && handoff.format !== "brief")) return { handoff };
  // A broken manifest of another session must not stop this one from being saved.
  const log = await readPublishedLog(ports, { handoffPath: path, projectRoot: root, session }).catch(() => undefined);
  return {
    handoff,
    prefix: await citingPrefix(ports, root, session, heir),
    items: log?.items,
    manifest: log?.manifest,
  };
}
