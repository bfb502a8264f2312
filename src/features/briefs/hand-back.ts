import { dirname, join, resolve } from "node:path";
import type { Handoff } from "../../handoff/handoff";
import { HandoffError, orNothing } from "../../platform/errors";
import { withProjectLock } from "../../project/archive";
import { briefsFolder } from "../../project/paths";
import { findProjectRoot } from "../../project/root";
import { cleanText } from "../../secrets/clean-text";
import { acceptBatonsFor } from "../batons/batons";
import { linkBetween } from "../draft/link";
import type { Ports } from "../ports";
import { readHandoffFile, writeHandoff } from "../../handoff/store";
import { addResult, noteHandBack, resultOf } from "./draft-brief";

type HandBackPorts = Pick<Ports, "files" | "environment" | "now">;

export interface HandBackInput {
  readonly briefPath: string;
  /** What came of the side task. Not needed when the brief's Result section is filled in. */
  readonly result?: string;
}

export type HandBackResult =
  /** `parent_path` is null when the main handoff has not been saved, or is no PRD. The first save then notes the result. */
  | {
      readonly kind: "handed-back";
      readonly brief_path: string;
      readonly parent_path: string | null;
      readonly result: string;
    }
  | { readonly kind: "result-missing"; readonly brief_path: string };

/** Records a side task's result in its brief, links to it from the main handoff, and closes its baton. */
export async function handBack(ports: HandBackPorts, { briefPath, result }: HandBackInput): Promise<HandBackResult> {
  const root = await findProjectRoot(ports, dirname(briefPath));
  return withProjectLock(ports, root, async () => {
    if (!(await ports.files.stat(briefPath))) throw new HandoffError({ code: "not-found", path: briefPath });
    const before = (await readHandoffFile(ports, root, briefPath))?.handoff;
    if (before?.format !== "brief") throw new HandoffError({ code: "not-a-brief", path: briefPath });

    const brief = result?.trim() ? addResult(before, cleanText(result)) : before;
    if (!resultOf(brief)) return { kind: "result-missing", brief_path: briefPath };
    if (brief !== before) await writeHandoff(ports, root, briefPath, brief.text);
    const parentPath = await tellParent(ports, root, briefPath, brief);
    // Where a sandbox forbids the state folder, the baton is left to expire.
    await orNothing(acceptBatonsFor(ports, { projectRoot: root, handoffPath: briefPath, sharedToo: true }));
    return { kind: "handed-back", brief_path: briefPath, parent_path: parentPath, result: cleanText(resultOf(brief)) };
  });
}

/** The Parent line comes from the repository, so it is followed only to a PRD inside the project. */
async function tellParent(
  ports: HandBackPorts,
  root: string,
  briefPath: string,
  brief: Handoff,
): Promise<string | null> {
  const { parent } = brief.header;
  const file = parent === undefined ? undefined : await readHandoffFile(ports, root, resolve(root, parent));
  if (file?.handoff.format !== "prd") return null;
  const noted = noteHandBack(file.handoff, brief, linkBetween(file.path, briefPath));
  if (noted !== file.handoff) await writeHandoff(ports, root, file.path, noted.text);
  return file.path;
}

/** A session's first PRD, with the results that its side tasks handed back before there was one. */
export async function withEarlyResults(
  ports: Pick<Ports, "files">,
  { root, path, handoff }: { readonly root: string; readonly path: string; readonly handoff: Handoff },
): Promise<Handoff> {
  let noted = handoff;
  for (const { name } of await ports.files.list(briefsFolder(root))) {
    const briefPath = join(briefsFolder(root), name);
    const brief = (await orNothing(readHandoffFile(ports, root, briefPath)))?.handoff;
    if (brief?.format === "brief" && brief.header.session === handoff.header.session && resultOf(brief))
      noted = noteHandBack(noted, brief, linkBetween(path, briefPath));
  }
  return noted;
}
