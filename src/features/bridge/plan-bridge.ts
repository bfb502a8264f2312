import { join } from "node:path";
import { fieldValue, readCheckpoint } from "../../handoff/bridge/checkpoint";
import { isBridge } from "../../handoff/bridge/parse";
import type { Language } from "../../handoff/handoff";
import { readTextToChange } from "../../handoff/store";
import { logPathsIn } from "../../log/layout";
import { readSessionLog } from "../../log/log-store";
import { logItemOf } from "../../log/stored-log";
import { workOf } from "../../log/work-of";
import { parseMarkdown } from "../../markdown/document";
import { portableRelative } from "../../platform/paths";
import type { Work } from "../../platform/work";
import { ataFolder } from "../../project/paths";
import { readSettings, type Settings } from "../../project/settings";
import type { Session } from "../../sessions/session";
import type { ExtractPorts } from "../extract/extract";
import type { Ports } from "../ports";
import type { ChosenSession, SessionChoice } from "../scope/choose-session";
import { findSaveRoot } from "../scope/scope";
import { type BridgeFacts, planUpdate, type StatedFacts } from "./plan-update";
import { isLive, syncTodolist } from "./sync-todolist";
import { mentions, updateCheckpoint } from "./update";

const USUAL_BASES = ["main", "master", "develop", "trunk"];

export interface BridgeInput extends SessionChoice, StatedFacts {
  readonly language?: Language;
}

export interface FileChange {
  readonly path: string;
  /** Empty for a new file. */
  readonly before: string;
  readonly after: string;
}

/** What a bridge save would write. */
export interface BridgePlan {
  readonly root: string;
  /** The folder that the session was started in. */
  readonly cwd: string;
  readonly handoffPath: string;
  readonly text: string;
  /** The checkpoint first: once it holds a dead end, the todolist may lose it. */
  readonly changes: readonly FileChange[];
  /** Whether there are tracked changes, live steps, or something newly ruled out or undecided. */
  readonly needed: boolean;
  /** The file is in another format, and would go to the archive whole. */
  readonly replaces: boolean;
  readonly settings: Settings["bridge"];
  readonly session?: ChosenSession;
}

/** Writes nothing. A checkpoint stands on git and the todolist, so it needs no session. */
export async function planBridge(ports: ExtractPorts, input: BridgeInput, work?: Work): Promise<BridgePlan> {
  const { root, roots, cwd, session } = await findSaveRoot(ports, input, work);
  const log = session && (await readLog(ports, session, root, roots));
  const { bridge: settings, language: projectLanguage } = await readSettings(ports, root);
  const [handoffPath, todolistPath] = [join(root, "HANDOFF.md"), join(root, "todolist.md")];
  const [written = "", todolistText = ""] = await Promise.all([
    readTextToChange(ports, root, handoffPath),
    readTextToChange(ports, root, todolistPath),
  ]);
  const replaces = written.trim() !== "" && !isBridge(parseMarkdown(written));
  const kept = replaces ? "" : written;
  const previous = readCheckpoint(parseMarkdown(kept));
  const fallback = todolistText.includes("状态") ? "zh" : "en";
  const language =
    (input.language ?? (kept ? previous.language : (projectLanguage ?? fallback))) === "zh" ? "zh" : "en";

  const repository = await ports.git.repository(root);
  const committed =
    repository?.commit &&
    (await ports.git.show(repository.root, repository.commit, portableRelative(repository.root, todolistPath)));
  const tasks = session?.tasks ?? [];
  // An emptied todolist that is not committed yet has lost finished steps, not attempts.
  const hasSteps = /\[[ xX]\]|status|状态/i.test(todolistText);
  const todolist = syncTodolist(todolistText, {
    language,
    tasks,
    committed: (hasSteps && committed) || "",
    blockedReason: input.blocked,
  });
  const baseBranch =
    settings.baseBranch ??
    fieldValue(previous, "base_branch") ??
    (repository && (await usualBase(ports, repository.root)));
  const update = planUpdate({
    root,
    stated: input,
    language,
    settings,
    now: ports.now(),
    previous,
    branch: repository?.branch ?? undefined,
    baseBranch,
    todolist,
    log,
  });

  const text = updateCheckpoint(kept, update);
  const isNews = [...update.rejections, ...update.ruledOut, ...update.threads.map(({ words }) => words)].some(
    (words) => !mentions(kept, words),
  );
  const uncommitted = repository ? await ports.git.uncommitted(repository.root) : [];
  const hasChanges = repository
    ? uncommitted.some(({ change }) => change !== "untracked")
    : (session?.edits.length ?? 0) > 0;
  const changes = [
    { path: handoffPath, before: written, after: text },
    { path: todolistPath, before: todolistText, after: todolist.text },
  ].filter(({ before, after }) => before !== after);
  const needed = hasChanges || isNews || todolist.todos.some(isLive) || Boolean(input.goal || input.blocked);
  return { root, cwd, handoffPath, text, changes, needed, replaces, settings, session };
}

async function readLog(
  ports: ExtractPorts,
  session: Session,
  root: string,
  roots: readonly string[],
): Promise<BridgeFacts["log"]> {
  const { items } = await readSessionLog(ports, session, roots);
  const logPath = portableRelative(root, logPathsIn(ataFolder(root), session.id).logPath);
  return { session, items: items.map(logItemOf), work: workOf(session, items, root), logPath };
}

async function usualBase({ git }: Pick<Ports, "git">, root: string): Promise<string | undefined> {
  for (const branch of USUAL_BASES) if (await git.distance(root, branch)) return branch;
  return undefined;
}
