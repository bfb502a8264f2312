import { join } from "node:path";
import type { Handoff, HandoffHeader } from "../../handoff/handoff";
import { inlineText } from "../../handoff/prd/inline-text";
import { sessionName } from "../../log/layout";
import { portableRelative } from "../../platform/paths";
import { ataFolder } from "../../project/paths";
import { cleanText } from "../../secrets/clean-text";
import { redact } from "../../secrets/redact";
import { leaveBatonForSave } from "../batons/batons";
import { endingOf, gistOf } from "../batons/note";
import { headerDate } from "../draft/header";
import { countUnfiledQuotes } from "../draft/unfiled";
import type { ExtractPorts, OpenSession } from "../extract/extract";
import { type ExtractReport, type Notice, noticeOfFailure, type Publication, reportOf } from "../extract/publish";
import { coverageOf } from "../gate/coverage";
import type { Coverage } from "../gate/finding";
import { updateIndex } from "./index-file";

/** Its keys in snake case are the JSON of `handoff save`. */
export interface Saved extends ExtractReport {
  readonly kind: "saved";
  readonly format: "prd" | "brief";
  readonly handoff_path: string;
  /** The copy of the file that was replaced. */
  readonly archived_path: string | null;
  readonly coverage: Coverage;
  readonly notices: readonly Notice[];
}

export interface Written {
  readonly publication: Publication;
  readonly path: string;
  readonly handoff: Handoff;
  readonly archived?: string;
  readonly notices: readonly Notice[];
}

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

/** What follows the writing of a PRD or brief: the index line, the baton, and what to tell the user. */
export async function announce(ports: ExtractPorts, open: OpenSession, written: Written): Promise<Saved> {
  const { publication, path, handoff } = written;
  const late = await Promise.all([
    noticeOfFailure(() => writeIndexLine(ports, open, written)),
    noticeOfFailure(() => leaveBaton(ports, open, written)),
    quotesInGit(ports, open, written),
  ]);
  return {
    kind: "saved",
    ...reportOf(publication),
    format: handoff.format === "brief" ? "brief" : "prd",
    handoff_path: path,
    archived_path: written.archived ?? null,
    coverage: coverageOf(handoff, { items: open.log.items }),
    notices: [...written.notices, ...late.flat()],
  };
}

async function writeIndexLine(ports: ExtractPorts, { root, session }: OpenSession, written: Written): Promise<void> {
  const { handoff, publication } = written;
  const within = ataFolder(root);
  const path = join(within, "INDEX.md");
  const index = (await ports.files.contains(within, path)) ? ((await ports.files.readCertainText(path)) ?? "") : "";
  const name = sessionName(session.id);
  // The line describes the session, which a side task is only a part of.
  if (handoff.format === "brief" && index.includes(`LOG-${name}.md`)) return;
  const sentence = redact(handoff.format === "brief" ? session.title : handoff.summary);
  const entry = { date: headerDate(ports.now()), session: name, module: publication.manifest.scope.module, sentence };
  await ports.files.write(path, updateIndex(index, entry), { within });
}

function leaveBaton(ports: ExtractPorts, open: OpenSession, { handoff, path, publication }: Written): Promise<unknown> {
  const { root, session } = open;
  const isBrief = handoff.format === "brief";
  return leaveBatonForSave(ports, {
    projectRoot: root,
    handoffPath: path,
    cwd: open.cwd,
    sessionId: session.id,
    agent: session.agent,
    module: publication.manifest.scope.module,
    brief: isBrief,
    ...gistOf(handoff),
    ...(!isBrief && endingOf(publication.manifest.work)),
  });
}

async function quotesInGit({ git }: ExtractPorts, { root }: OpenSession, written: Written): Promise<Notice[]> {
  const { path, handoff, publication } = written;
  const count = countUnfiledQuotes(handoff);
  const { branch, commit } = publication.manifest.snapshot ?? {};
  const isExposed = count > 0 && Boolean(branch ?? commit) && !(await git.isIgnored(root, path));
  return isExposed ? [{ code: "quotes-in-git", path, count }] : [];
}
