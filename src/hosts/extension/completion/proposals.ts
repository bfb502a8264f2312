import { t } from "@vscode/l10n";
import { basename } from "node:path";
import * as vscode from "vscode";
import { runCommand } from "../commands";
import { notify } from "../notify";
import { Pages } from "../pages";

const SCHEME = "handoff-proposal";

interface Proposal {
  readonly handoff: vscode.Uri;
  /** The text that the model started from, and its result. Both have LF line ends. */
  readonly before: string;
  readonly after: string;
}

/** Completed handoffs that wait in a diff for the user's verdict. */
export class Proposals implements vscode.Disposable {
  private readonly waiting = new Map<string, Proposal>();
  private readonly pages = new Pages(SCHEME);

  async show(proposal: Proposal): Promise<vscode.Uri> {
    // Not named like a handoff, or the menus of one would show.
    const uri = this.pages.writeNew("proposal.md", proposal.after);
    this.waiting.set(uri.toString(), proposal);
    const title = t("{0} ↔ Completed with AI", basename(proposal.handoff.fsPath));
    await vscode.commands.executeCommand("vscode.diff", proposal.handoff, uri, title, { preview: false });
    return uri;
  }

  /** Applies the proposal as one undo step, merged with whatever was typed since the model started. */
  async accept(uri = activeProposal()): Promise<void> {
    const proposal = uri && this.waiting.get(uri.toString());
    if (!proposal) return;
    const { changesBetween, toEdits } = await import("../../../features/edit/sync/difference");
    const { mergeTexts } = await import("../../../features/edit/merge/merge");
    const { shareDocument } = await import("../editor/shared-document");
    const { handoff, before, after } = proposal;
    const document = shareDocument(await vscode.workspace.openTextDocument(handoff));
    // Closing the only tab of a changed document would ask to save it.
    await runCommand("handoff.openEditor", handoff);
    const mine = document.text();
    const changes = changesBetween(mine, mergeTexts({ base: before, mine, theirs: after }));
    if (await document.apply(toEdits(changes))) await this.discard(uri);
    else void notify("warning", t("The handoff changed just now. Accept the proposal again."));
  }

  async discard(uri = activeProposal()): Promise<void> {
    if (!uri) return;
    this.waiting.delete(uri.toString());
    await this.pages.close(uri);
  }

  dispose(): void {
    this.pages.dispose();
  }
}

function activeProposal(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME ? input.modified : undefined;
}
