import { t } from "@vscode/l10n";
import type { Command } from "commander";
import type { StatedFacts } from "../../../features/bridge/plan-update";
import {
  saveBridge,
  type SaveBridgeInput,
  type SaveBridgeResult,
  type SavedBridge,
} from "../../../features/bridge/save-bridge";
import { describeBridgePreview, describeBridgeSave, describeNotNeeded } from "../../../features/bridge/wording";
import { describePatch } from "../../../secrets/patch";
import { savedBridgeJson } from "../../machine/reports";
import { collect, EXIT, type ExitCode, type Invocation, leaveUnanswered, narrate } from "../command";

export interface BridgeOptions extends Omit<StatedFacts, "threads"> {
  readonly thread?: readonly string[];
  readonly commit?: boolean;
}

export function withBridgeOptions(command: Command): Command {
  return command
    .optionsGroup(t("With --format bridge:"))
    .option("--issue <id>", t("the issue that the work is on"))
    .option("--summary <text>", t("what the session did, in a line"))
    .option("--blocked <reason>", t("why the work is blocked"))
    .option("--ruled-out <text>", t("add a dead end; may be repeated"), collect)
    .option("--thread <text>", t("add an open thread; may be repeated"), collect)
    .option("--commit", t("commit the checkpoint and the todolist; never pushes"));
}

/** The values of those options, by flag. */
export function bridgeFlags(options: BridgeOptions): Record<string, unknown> {
  return {
    "--issue": options.issue,
    "--summary": options.summary,
    "--blocked": options.blocked,
    "--ruled-out": options.ruledOut,
    "--thread": options.thread,
    "--commit": options.commit,
  };
}

/** Shows the diff before anything is written, also when `--yes` has answered in advance. */
export async function finishCheckpoint(
  invocation: Invocation,
  input: SaveBridgeInput,
  first: SaveBridgeResult,
  mustCommit: boolean,
): Promise<ExitCode> {
  const { ports, terminal, json } = invocation;
  let result = first;
  if (result.kind !== "not-needed") narrate(invocation, ...result.changes.map(describePatch));
  if (result.kind === "preview") {
    const message = describeBridgePreview(result);
    const answer = result.replaces ? { flag: "--force", label: t("Replace") } : { flag: "--yes", label: t("Save") };
    if (!terminal.interactive)
      return leaveUnanswered(invocation, { code: "bridge-preview", message, answers: [answer] });
    if (!(await terminal.confirm(message))) return EXIT.needsAnswer;
    result = await saveBridge(ports, { ...input, yes: true, force: result.replaces });
  }

  if (result.kind === "saved") await report(invocation, result, mustCommit);
  else if (json) terminal.json({ saved: false, format: "bridge", handoff_path: null, message: describeNotNeeded() });
  else terminal.print(describeNotNeeded());
  return EXIT.fine;
}

async function report(invocation: Invocation, saved: SavedBridge, mustCommit: boolean): Promise<void> {
  const { ports, terminal, json } = invocation;
  narrate(invocation, ...describeBridgeSave(saved));

  const offer = saved.commit;
  const asks = offer && !mustCommit && terminal.interactive;
  const commits = offer && (mustCommit || (asks && (await terminal.confirm(t('Commit it as "{0}"?', offer.message)))));
  const commit = commits ? await ports.git.commit(offer.root, offer.paths, offer.message) : null;
  if (commit) narrate(invocation, t("Committed as {0}.", commit.slice(0, 7)));
  else if (offer && !asks)
    narrate(invocation, t("Nothing was committed. Add --commit to commit {0}.", offer.paths.join(", ")));
  if (json) terminal.json({ ...savedBridgeJson(saved), commit });
}
