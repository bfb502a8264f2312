import { t } from "@vscode/l10n";
import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { citeItem } from "../../../features/edit/filing";
import type { SearchResult } from "../../../features/memory/search";
import {
  describeNoEdits,
  describeNoMatch,
  describeOrigin,
  describePartialMatch,
  describeRepliesTo,
} from "../../../features/memory/wording";
import { describeFailure } from "../../../platform/wording";
import { runCommand } from "../commands";
import { parsedHandoffOf } from "../diagnostics/parsed-handoff";
import { workspaceEdit } from "../language/documents";
import { notify, withoutIcons } from "../notify";
import type { Pages } from "../pages";
import { withProgress } from "../progress";
import { reportError } from "../report-error";
import type { Services } from "../services";
import { projectOfActiveFile, readTarget, resolveHandoff, resolveProject, type Target } from "../targets";
import { uriOfTab } from "../workspace/handoff-files";

const SHOWN_RESULTS = 30;
const TYPING_PAUSE_MS = 150;

interface ResultItem extends vscode.QuickPickItem {
  readonly ref?: string;
}

export async function searchSessions(services: Services, target?: Target): Promise<void> {
  const { background } = services;
  const cwd = (target ? undefined : await projectOfActiveFile(services)) ?? (await resolveProject(services, target));
  if (cwd === undefined) return;
  const problems = await withProgress(t("Indexing sessions"), (work) => background.run("updateIndex", cwd, work));
  if (problems.length > 0) void notify("warning", problems.slice(0, 3).map(describeFailure).join(" "));

  const picker = createPicker(services, cwd, t("Search Sessions"));
  picker.placeholder = t("Type words that you or an agent said in this project");
  let running = new AbortController();
  const update = async (query: string, signal: AbortSignal): Promise<void> => {
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
    const hasWords = /[\p{L}\p{N}]/u.test(query);
    const found = hasWords
      ? await background.run("search", { cwd, query, limit: SHOWN_RESULTS }, { signal })
      : undefined;
    signal.throwIfAborted();
    const remark = found?.partial
      ? describePartialMatch()
      : found?.results.length === 0
        ? describeNoMatch()
        : undefined;
    const items = itemsOf(services, found?.results ?? []);
    picker.items = [...(remark ? [{ label: remark, alwaysShow: true }] : []), ...items];
    picker.activeItems = items.slice(0, 1);
    picker.busy = false;
  };
  picker.onDidChangeValue((query) => {
    running.abort();
    const { signal } = (running = new AbortController());
    picker.busy = true;
    update(query, signal).catch((error: unknown) => signal.aborted || reportError(services, error));
  });
  picker.onDidHide(() => running.abort());
  picker.show();
}

export async function whyChanged(services: Services, file?: vscode.Uri): Promise<void> {
  const uri = file ?? uriOfTab(vscode.window.tabGroups.activeTabGroup.activeTab);
  if (uri?.scheme !== "file") return void notify("info", t("Open a file of the project first."));
  const [cwd, name] = [dirname(uri.fsPath), basename(uri.fsPath)];
  const { results } = await withProgress(t("Indexing sessions"), (work) =>
    services.background.run("why", { cwd, file: uri.fsPath, limit: SHOWN_RESULTS }, work),
  );
  if (results.length === 0) return void notify("info", describeNoEdits(name));
  const picker = createPicker(services, cwd, t("Why {0} was changed", withoutIcons(name)));
  picker.items = itemsOf(services, results).map((item) => ({ ...item, alwaysShow: false }));
  picker.show();
}

function itemsOf({ ports }: Services, results: readonly SearchResult[]): ResultItem[] {
  const cite = { iconPath: new vscode.ThemeIcon("quote"), tooltip: t("Cite in the Handoff") };
  return results.map((result) => ({
    label: withoutIcons(result.text),
    detail: withoutIcons(
      [describeOrigin(result, ports.now()), result.ref, describeRepliesTo(result)].filter(Boolean).join(" · "),
    ),
    iconPath: new vscode.ThemeIcon(result.who === "user" ? "account" : "hubot"),
    alwaysShow: true,
    buttons: [cite],
    ref: result.ref,
  }));
}

function createPicker(services: Services, cwd: string, title: string): vscode.QuickPick<ResultItem> {
  // `sortByLabel` is not in the typings. Without it, the picker puts labels that hold the typed text first.
  const picker = Object.assign(vscode.window.createQuickPick<ResultItem>(), { title, sortByLabel: false });
  picker.onDidAccept(() => {
    const ref = picker.selectedItems[0]?.ref;
    if (ref === undefined) return;
    picker.hide();
    void runCommand("handoff.showTurn", { projectRoot: cwd, ref });
  });
  picker.onDidTriggerItemButton(({ item: { ref = "" } }) => {
    picker.hide();
    cite(services, cwd, ref).catch((error: unknown) => reportError(services, error));
  });
  picker.onDidHide(() => picker.dispose());
  return picker;
}

async function cite(services: Services, cwd: string, ref: string): Promise<void> {
  const uri = await resolveHandoff(services);
  if (!uri) return;
  const { item } = await services.background.run("showTurn", { cwd, ref });
  const document = await vscode.workspace.openTextDocument(uri);
  const edits = citeItem((await parsedHandoffOf(services, document)).handoff, item, ref);
  await vscode.workspace.applyEdit(workspaceEdit(document, edits));
  await runCommand("handoff.openEditor", uri, edits[0]?.start);
}

/** Opens the session's LOG at the item. */
export async function openTurn(services: Services, logs: Pages, target?: Target): Promise<void> {
  const { projectRoot: cwd, ref } = readTarget(target);
  if (cwd === undefined || ref === undefined) return;
  const { name, text, line } = await services.background.run("logAtRef", { cwd, ref });
  const editor = await vscode.window.showTextDocument(logs.writeNew(name, text), {
    selection: new vscode.Range(line, 0, line, 0),
  });
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.AtTop);
}
