import { findPrdOf, type HandoffFile, isPrdOf, readHandoffFile } from "../../handoff/store";
import { citingPrefix, readPublishedLog } from "../../log/log-store";
import type { Manifest, Scope } from "../../log/manifest";
import { HandoffError, orNothing } from "../../platform/errors";
import { samePath } from "../../platform/paths";
import { archive } from "../../project/archive";
import { handoffPathFor } from "../../project/paths";
import type { Source } from "../draft/excerpt";
import type { Inheritance } from "../draft/inherit";
import { linkBetween } from "../draft/link";
import type { ExtractPorts, OpenSession } from "../extract/extract";
import { readResumed } from "../resume/resumed";
import { verifyHandoff } from "../resume/verify-handoff";
import { overwriteQuestion, type SaveInput, type SaveQuestion } from "./destination";

/** The handoffs that a new PRD comes from. */
export interface Lineage {
  /** What is at the PRD's place now, where that reads as a handoff. */
  readonly current?: HandoffFile;
  /** The session's own earlier PRD, wherever it is. */
  readonly own?: HandoffFile;
  /** For a session's first PRD: the handoff that it resumed, else the one that it replaces. */
  readonly parent?: HandoffFile;
  /** The file that the PRD replaces, when that is neither `own` nor `parent`. Its rules must outlive it. */
  readonly displaced?: Source;
  /** Whether `current` is to become the PRD. */
  readonly converts: boolean;
}

export interface LineageQuery {
  readonly open: OpenSession;
  readonly scope: Scope;
  readonly input: SaveInput;
  readonly branch: string | null;
  readonly lastSave?: { readonly root: string; readonly module: string | null };
}

/** Finds what the PRD builds on, or gives the question that protects what it would replace. */
export async function traceLineage(ports: ExtractPorts, query: LineageQuery): Promise<Lineage | SaveQuestion> {
  const { open, scope, input } = query;
  const { root, session } = open;
  const path = scope.handoff_path;
  if (!(await ports.files.contains(root, path))) throw new HandoffError({ code: "outside-project", path, root });
  const info = await ports.files.stat(path);
  const current = await readHandoffFile(ports, root, path);
  if (isPrdOf(current, session.id)) return { current, own: current, converts: false };

  const isOccupied = info !== undefined && current?.handoff.text.trim() !== "";
  const source = current && isOccupied ? await readSource(ports, root, current, session.id) : undefined;
  const resumed = await findResumed(ports, open, path);
  const converts = input.convert === true && source !== undefined && source.handoff.format !== "prd";
  if (isOccupied && !input.force && !converts) {
    const question = overwriteQuestion({
      path,
      handoff: current?.handoff,
      ageMs: ports.now().getTime() - info.modifiedMs,
      branches: { saved: source?.manifest?.snapshot?.branch ?? current?.handoff.header.branch, current: query.branch },
      resumed: resumed && (samePath(resumed.path, path) ? "this" : "another"),
    });
    if (question && !(question.code === "overwrite" && input.yes)) return question;
  }
  if (converts) return { current, converts };

  const own = await findOwn(ports, query, isOccupied);
  if (own) return { current, own, displaced: source, converts };
  const parent = resumed && resumed.handoff.format !== "brief" ? resumed : source && current;
  const isParent = parent?.handoff.text === current?.handoff.text;
  return { current, parent, displaced: isParent ? undefined : source, converts };
}

/** The session's PRD from the place of its last save, or from this place's archive. One that was deleted stays so. */
async function findOwn(
  ports: ExtractPorts,
  { open, scope, lastSave }: LineageQuery,
  isOccupied: boolean,
): Promise<HandoffFile | undefined> {
  const lastPath = lastSave && handoffPathFor(lastSave.root, lastSave.module);
  const hasMoved = lastSave && lastPath && !samePath(lastPath, scope.handoff_path);
  const moved = hasMoved ? await findPrdOf(ports, lastSave.root, lastPath, open.session.id) : undefined;
  if (moved || !isOccupied) return moved;
  return findPrdOf(ports, open.root, scope.handoff_path, open.session.id);
}

/** The handoff that the session resumed. It comes from the archive when its file has been replaced since. */
async function findResumed(
  ports: ExtractPorts,
  { session, root }: OpenSession,
  destination: string,
): Promise<HandoffFile | undefined> {
  const note = await readResumed(ports, session, root, destination);
  if (!note) return undefined;
  const file = await readHandoffFile(ports, root, note.path);
  if (file && file.handoff.header.session === note.author) return file;
  return note.author === undefined ? undefined : findPrdOf(ports, root, note.path, note.author);
}

/** A handoff with what is needed to take text from it into the handoff of `heir`. */
export async function readSource(
  ports: Pick<ExtractPorts, "files">,
  root: string,
  { path, handoff }: HandoffFile,
  heir: string,
): Promise<Source & { readonly manifest?: Manifest }> {
  const { session } = handoff.header;
  if (session === undefined || (handoff.format !== "prd" && handoff.format !== "brief")) return { handoff };
  // A broken manifest of another session must not stop this one from being saved.
  const log = await orNothing(readPublishedLog(ports, { handoffPath: path, projectRoot: root, session }));
  return {
    handoff,
    prefix: await citingPrefix(ports, root, session, heir),
    items: log?.items,
    manifest: log?.manifest,
  };
}

/** Checks the parent's steps against the project, and archives it so that the new PRD has a lasting link to it. */
export async function inheritFrom(
  ports: ExtractPorts,
  { root, session }: OpenSession,
  parent: HandoffFile,
  heirPath: string,
): Promise<Inheritance> {
  const source = await readSource(ports, root, parent, session.id);
  const { steps } = await verifyHandoff(ports, { ...parent, projectRoot: root, manifest: source.manifest });
  return {
    ...source,
    steps,
    archiveLink: linkBetween(heirPath, (await archive(ports, root, parent.path)) ?? parent.path),
  };
}
