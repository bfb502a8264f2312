import type { HandoffHeader } from "../../handoff/handoff";
import { inlineText } from "../../handoff/prd/inline-text";
import { sessionName } from "../../log/layout";
import { portableRelative } from "../../platform/paths";
import { archive } from "../../project/archive";
import { cleanText } from "../../secrets/clean-text";
import type { DraftFacts } from "../draft/block";
import { headerDate } from "../draft/header";
import type { Inheritance } from "../draft/inherit";
import { linkBetween } from "../draft/link";
import type { ExtractPorts, OpenSession } from "../extract/extract";
import type { Publication } from "../extract/publish";
import type { ProjectState } from "../extract/snapshot";
import { verifyHandoff } from "../resume/verify-handoff";
import { type HandoffFile, readSource } from "./earlier-handoffs";

/** The header of a PRD or a brief. */
export function headerOf(
  { now }: Pick<ExtractPorts, "now">,
  { manifest, logPath }: Publication,
  goal?: string,
): HandoffHeader {
  const { project_root: root, module } = manifest.scope;
  return {
    date: headerDate(now()),
    project: root,
    module: module === null ? undefined : inlineText(module),
    session: sessionName(manifest.session),
    goal: inlineText(cleanText(goal ?? "")) || undefined,
    log: portableRelative(root, logPath),
  };
}

/** What the project and git add to the transcript. */
export async function projectFacts(
  { git }: Pick<ExtractPorts, "git">,
  { root, session, edits }: OpenSession,
  { snapshot, uncommitted }: ProjectState,
): Promise<Pick<DraftFacts, "editedFiles" | "uncommittedFiles" | "branch" | "commit" | "diff">> {
  const { commit } = snapshot;
  const began = session.entries[0]?.ts;
  const [before] = commit && began && session.commits.length > 0 ? await git.log(root, { until: began, limit: 1 }) : [];
  const base = before?.id ?? (uncommitted.length > 0 ? commit : null);
  const stat = base && (await git.diffStat(root, base));
  return {
    editedFiles: edits.map((path) => portableRelative(root, path)).sort(),
    uncommittedFiles: uncommitted.map(({ path }) => path),
    branch: snapshot.branch ?? (commit ? null : (session.branch ?? null)),
    commit,
    diff: base && stat ? { base, stat } : undefined,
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
