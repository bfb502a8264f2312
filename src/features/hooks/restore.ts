import { type Handoff, sectionsWithRole } from "../../handoff/handoff";
import { readHandoffFile } from "../../handoff/store";
import { readWorkingLog } from "../../log/log-store";
import { workOf } from "../../log/work-of";
import { entriesOf } from "../../markdown/blocks";
import { blocksIn } from "../../markdown/document";
import { textOf } from "../../markdown/spans";
import { portableRelative } from "../../platform/paths";
import { redact } from "../../secrets/redact";
import type { Session } from "../../sessions/session";
import { readLedger } from "../batons/ledger";
import { readCurrentItems } from "../extract/working-log";
import { pinnedEntries, readRuleChanges, rulesPath } from "../memory/rule-ledger";
import type { Ports } from "../ports";
import { readResumed } from "../resume/resumed";
import { findScope } from "../scope/scope";
import type { Restorable } from "./restored-context";

type RestorePorts = Pick<Ports, "files" | "environment" | "git" | "sessions" | "now">;

export interface Restoration extends Restorable {
  /** ISO time of the last compaction that the transcript records. */
  readonly compactedAt?: string;
  /** Why the working LOG could not be written, or the standing rules read. */
  readonly problems: readonly unknown[];
}

/** What must survive a compaction: the user's words in this session, and the rules of the handoff that it works under. */
export async function gatherRestoration(
  ports: RestorePorts,
  { transcript, cwd }: { readonly transcript: string; readonly cwd: string },
): Promise<Restoration> {
  const { session, items, logPath, problem } = await readCurrentItems(ports, { transcript });
  const problems = problem ? [problem] : [];
  const restoration = {
    items,
    logPath,
    work: workOf(session, items, undefined),
    compactedAt: session.context.compactions.at(-1),
  };
  try {
    return { ...restoration, rules: await standingRules(ports, session, cwd), problems };
  } catch (error) {
    return { ...restoration, rules: [], problems: [...problems, error] };
  }
}

/** From the handoff that the session saved, else the one that it resumed, else its project's. */
async function standingRules(ports: RestorePorts, session: Session, cwd: string): Promise<Restorable["rules"]> {
  const { root, scope } = await findScope(ports, session, { cwd });
  const { batons } = await readLedger(ports);
  const saved = batons.find((baton) => baton.from_session_id === session.id && baton.handoff_path && !baton.brief);
  const known = saved?.handoff_path ?? (await readResumed(ports, session, root, scope.handoff_path))?.path;
  const path = known ?? scope.handoff_path;

  const handoff = (await readHandoffFile(ports, root, path))?.handoff;
  const isTrusted =
    handoff && (known !== undefined || !(await cameThroughGit(ports, { root, path, handoff, session })));
  const written = isTrusted ? ruleTexts(handoff) : [];
  const changes = (await isCommitted(ports, root, rulesPath(root))) ? [] : await readRuleChanges(ports, root);
  return [
    ...pinnedEntries(changes, scope.module ?? undefined, written.join("\n")).map((text) => ({
      text,
      path: rulesPath(root),
    })),
    ...written.map((text) => ({ text, path })),
  ].map((rule) => ({ ...rule, text: redact(rule.text) }));
}

function ruleTexts(handoff: Handoff): string[] {
  const { text, markdown: document } = handoff;
  return sectionsWithRole(handoff, "standing-rules")
    .flatMap(({ body }) => entriesOf(blocksIn(document, body)))
    .filter((block) => block.kind === "fence" || textOf(document.prose, block).trim() !== "")
    .map((block) => textOf(text, block));
}

/** A committed handoff that was not saved on this machine is someone else's text, and is not injected unasked. */
async function cameThroughGit(
  ports: RestorePorts,
  { root, path, handoff, session }: { root: string; path: string; handoff: Handoff; session: Session },
): Promise<boolean> {
  const author = handoff.header.session;
  if (author === session.id || (author !== undefined && (await readWorkingLog(ports, author)))) return false;
  return isCommitted(ports, root, path);
}

async function isCommitted(ports: RestorePorts, root: string, path: string): Promise<boolean> {
  const commit = (await ports.files.stat(path)) && (await ports.git.repository(root))?.commit;
  return commit ? (await ports.git.show(root, commit, portableRelative(root, path))) !== undefined : false;
}
