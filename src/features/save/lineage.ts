import type { Scope } from "../../log/manifest";
import { HandoffError } from "../../platform/errors";
import { samePath } from "../../platform/paths";
import { handoffPathFor } from "../../project/paths";
import type { Source } from "../draft/excerpt";
import type { ExtractPorts, OpenSession } from "../extract/extract";
import { readResumed } from "../resume/resumed";
import { findPrdOf, type HandoffFile, isPrdOf, readHandoffFile, readSource } from "./earlier-handoffs";
import type { SaveInput } from "./input";
import { overwriteQuestion, type SaveQuestion } from "./questions";

/** The handoffs that a new PRD comes from. */
export interface Lineage {
  /** What is at the PRD's place now, where that reads as a handoff. */
  readonly current?: HandoffFile;
  /** The session's own earlier PRD, wherever it is. */
  readonly own?: HandoffFile;
  /** For a session's first PRD: the handoff that it resumed, else the one that it replaces. */
  readonly parent?: HandoffFile;
  /** Another session's PRD that took the place of `own` or `parent` meanwhile. Its rules must outlive it. */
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
  const resumed = await findResumed(ports, open);
  const converts = input.convert === true && source !== undefined && source.handoff.format !== "prd";
  if (isOccupied && !input.force && !converts) {
    const question = overwriteQuestion({
      path,
      handoff: current?.handoff,
      ageMs: ports.now().getTime() - info.modifiedMs,
      branches: { saved: source?.manifest?.snapshot?.branch ?? current?.handoff.header.branch, current: query.branch },
      resumed: resumed && (samePath(resumed.path, path) ? "this" : "another"),
    });
    if (question) return question;
  }
  if (converts) return { current, converts };

  const own = await findOwn(ports, query, isOccupied);
  if (own) return { current, own, displaced: source, converts };
  const parent = resumed && resumed.handoff.format !== "brief" ? resumed : source && current;
  const wasReplacedHere = parent !== current && resumed !== undefined && samePath(resumed.resumedAt, path);
  return { current, parent, displaced: wasReplacedHere ? source : undefined, converts };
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

/** It comes from the archive when the file at `resumedAt` has been replaced since. */
async function findResumed(
  ports: ExtractPorts,
  { session, root }: OpenSession,
): Promise<(HandoffFile & { readonly resumedAt: string }) | undefined> {
  const note = await readResumed(ports, session, root);
  if (!note) return undefined;
  const file = await readHandoffFile(ports, root, note.path);
  if (file && file.handoff.header.session === note.author) return { ...file, resumedAt: note.path };
  const archived = note.author === undefined ? undefined : await findPrdOf(ports, root, note.path, note.author);
  return archived && { ...archived, resumedAt: note.path };
}
