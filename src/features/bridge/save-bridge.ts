import { join } from "node:path";
import { fieldValue, readCheckpoint } from "../../handoff/bridge/checkpoint";
import { parseHandoff } from "../../handoff/parse";
import { writeHandoff } from "../../handoff/store";
import { parseMarkdown } from "../../markdown/document";
import { HandoffError } from "../../platform/errors";
import { portableRelative } from "../../platform/paths";
import type { Work } from "../../platform/work";
import { withProjectLock } from "../../project/archive";
import type { Settings } from "../../project/settings";
import { leaveBatonForSave } from "../batons/batons";
import { extract, type ExtractPorts, type ExtractResult } from "../extract/extract";
import { type Notice, noticeOfFailure } from "../extract/publish";
import { runGate } from "../gate/gate";
import { describeFinding } from "../gate/wording";
import type { Ports } from "../ports";
import { noteCheckpointSession } from "./checkpoint-log";
import { type BridgeInput, type BridgePlan, type FileChange, planBridge } from "./plan-bridge";

export interface SaveBridgeInput extends BridgeInput {
  /** The user has seen the changes. */
  readonly yes?: boolean;
  /** Goes on to the preview when nothing calls for a handoff. */
  readonly anyway?: boolean;
  /** `yes` and `anyway` at once. It also replaces a `HANDOFF.md` in another format. */
  readonly force?: boolean;
}

/** A commit that the host may offer. Saving never makes it. */
export interface CommitOffer {
  readonly root: string;
  /** From the root. */
  readonly paths: readonly string[];
  readonly message: string;
}

export interface SavedBridge {
  readonly kind: "saved";
  readonly handoffPath: string;
  readonly changes: readonly FileChange[];
  /** Absent when the project has no session. */
  readonly extracted?: ExtractResult;
  readonly notices: readonly Notice[];
  readonly commit?: CommitOffer;
  readonly ruleSyncCommand?: string;
}

export type SaveBridgeResult =
  | SavedBridge
  | { readonly kind: "not-needed" }
  /** Nothing was written. `replaces` means that the file is not a checkpoint, so only `force` answers. */
  | {
      readonly kind: "preview";
      readonly handoffPath: string;
      readonly changes: readonly FileChange[];
      readonly replaces: boolean;
    };

/** Updates the checkpoint and its todolist. Throws `bridge-invalid` rather than write one that breaks the rules. */
export async function saveBridge(ports: ExtractPorts, input: SaveBridgeInput, work?: Work): Promise<SaveBridgeResult> {
  const preview = await planBridge(ports, input, work);
  const { root, handoffPath, replaces, session } = preview;
  if (!preview.needed && !input.anyway && !input.force) return { kind: "not-needed" };
  requireValid(preview);
  if (!input.force && (replaces || !input.yes))
    return { kind: "preview", handoffPath, changes: preview.changes, replaces };

  const extracted = session && (await extract(ports, { ...input, chosen: session }, work));
  const plan = await withProjectLock(ports, root, async () => {
    // Planned again under the lock, so that what another process has just written is built on.
    const current = await planBridge(ports, { ...input, chosen: session });
    requireValid(current);
    for (const { path, after } of current.changes) await writeHandoff(ports, root, path, after);
    if (session) await noteCheckpointSession(ports, root, session.id);
    return current;
  });

  const { summary, steps } = parseHandoff(plan.text);
  const baton = { projectRoot: root, handoffPath, summary, nextSteps: steps.map(({ title }) => title) };
  const from = { cwd: plan.cwd, sessionId: session?.id, agent: session?.agent };
  const late = await noticeOfFailure(() => leaveBatonForSave(ports, { ...baton, ...from }));
  const { changes, settings } = plan;
  return {
    kind: "saved",
    handoffPath,
    changes,
    extracted,
    notices: [...(extracted?.notices ?? []), ...late],
    commit: await commitOffer(ports, plan),
    ruleSyncCommand: settings.ruleSyncCommand,
  };
}

function requireValid({ text, settings }: BridgePlan): void {
  const errors = runGate(parseHandoff(text), { bannedWords: settings.bannedWords }).findings.filter(
    ({ severity }) => severity === "error",
  );
  const reasons = errors.map((error) => `${describeFinding(error)} (${error.code})`);
  if (reasons.length > 0) throw new HandoffError({ code: "bridge-invalid", rules: [...new Set(reasons)] });
}

async function commitOffer(
  { git }: Pick<Ports, "git">,
  { root, handoffPath, text, settings }: BridgePlan,
): Promise<CommitOffer | undefined> {
  const repository = await git.repository(root);
  if (!repository) return undefined;
  const ours = [handoffPath, join(root, "todolist.md")].map((path) => portableRelative(repository.root, path));
  const paths = (await git.uncommitted(repository.root)).map(({ path }) => path).filter((path) => ours.includes(path));
  return paths.length > 0 ? { root: repository.root, paths, message: commitMessage(text, settings) } : undefined;
}

function commitMessage(text: string, { commitMessage: pattern }: Settings["bridge"]): string {
  const checkpoint = readCheckpoint(parseMarkdown(text));
  return pattern.replace(
    /\{(session_id|issue|branch)\}/g,
    (_, key: string) => fieldValue(checkpoint, key === "issue" ? "active_issue" : key) ?? "",
  );
}
