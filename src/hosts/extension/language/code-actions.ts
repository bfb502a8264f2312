import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { carriedEntries, dropCarried, keepCarried } from "../../../features/edit/carried";
import { fileAllAsSuggested } from "../../../features/edit/filing";
import { type QuickFix, quickFixes } from "../../../features/edit/quick-fixes";
import { describeQuickFix } from "../../../features/edit/wording";
import type { Finding } from "../../../features/gate/finding";
import { runGate } from "../../../features/gate/gate";
import { describeFinding } from "../../../features/gate/wording";
import { SECTION_TITLES } from "../../../handoff/prd/vocabulary";
import { cached } from "../../../platform/collections";
import type { Span, TextEdit } from "../../../platform/text";
import { type ParsedHandoff, parsedHandoffOf } from "../diagnostics/parsed-handoff";
import type { Services } from "../services";
import { ifReadable, workspaceEdit } from "./documents";

/** Every id that is mentioned nowhere has its finding on the same line, and a menu cannot list them all. */
const MOST_FINDINGS = 4;

/** With the findings that are not listed as diagnostics, which have their fixes too. */
const gateResultOf = cached(({ handoff, context }: ParsedHandoff) => runGate(handoff, context));

/** An action whose edits are worked out only if it is chosen, as that can mean quoting thousands of items. */
class DeferredAction extends vscode.CodeAction {
  constructor(
    title: string,
    readonly computeEdit: () => vscode.WorkspaceEdit,
  ) {
    super(title, vscode.CodeActionKind.QuickFix);
  }
}

export function codeActionProvider(services: Services): vscode.CodeActionProvider {
  return {
    async provideCodeActions(document, range, { diagnostics }) {
      const parsed = await ifReadable(services, parsedHandoffOf(services, document));
      if (!parsed) return [];
      // Whole lines, so that the cursor need not be on the id itself.
      const start = document.offsetAt(range.start.with({ character: 0 }));
      const end = document.offsetAt(document.lineAt(range.end.line).range.end);
      const touches = (span: Span): boolean => span.start <= end && span.end >= start;
      const { findings: all, coverage } = gateResultOf(parsed);
      const findings = all.filter(({ span }) => touches(span)).slice(0, MOST_FINDINGS);
      const actions = findings.flatMap((finding) => fixActions(document, parsed, finding, diagnostics));
      if (coverage.unreferenced.length > 1 && findings.some(({ code }) => code === "unreferenced-id")) {
        const title = t("File all {0} unreferenced items as suggested", coverage.unreferenced.length);
        actions.push(
          new DeferredAction(title, () => workspaceEdit(document, fileAllAsSuggested(parsed.handoff, parsed.context))),
        );
      }
      const isFirstOfItsKind = (action: vscode.CodeAction, index: number): boolean =>
        !action.command || actions.findIndex(({ title }) => title === action.title) === index;
      return [...actions.filter(isFirstOfItsKind), ...carriedActions(document, parsed, touches)];
    },
    resolveCodeAction: (action) =>
      action instanceof DeferredAction ? Object.assign(action, { edit: action.computeEdit() }) : action,
  };
}

function fixActions(
  document: vscode.TextDocument,
  { handoff, context }: ParsedHandoff,
  finding: Finding,
  shown: readonly vscode.Diagnostic[],
): vscode.CodeAction[] {
  const message = describeFinding(finding);
  return quickFixes(handoff, finding, context).map((fix, index) => {
    const action = new vscode.CodeAction(describeQuickFix(fix, handoff.language), vscode.CodeActionKind.QuickFix);
    action.diagnostics = shown.filter((diagnostic) => diagnostic.message === message);
    // Auto Fix applies the preferred action unasked, and what is trivial or which side is right is for a person to say.
    action.isPreferred = index === 0 && fix.kind !== "mark-trivial" && fix.kind !== "resolve";
    if ("edits" in fix) action.edit = workspaceEdit(document, fix.edits);
    else action.command = commandFor(fix, document.uri, action.title);
    return action;
  });
}

function commandFor(fix: Exclude<QuickFix, { edits: unknown }>, uri: vscode.Uri, title: string): vscode.Command {
  return fix.kind === "waive"
    ? { title, command: "handoff.waive", arguments: [uri, [fix.id]] }
    : { title, command: "handoff.refreshLog", arguments: [uri] };
}

/** For the selected entries or, on a heading in Carried Over, for all that it covers. */
function carriedActions(
  document: vscode.TextDocument,
  { handoff }: ParsedHandoff,
  touches: (span: Span) => boolean,
): vscode.CodeAction[] {
  const onHeading = handoff.sections.some(({ roles, heading }) => roles.includes("carried-over") && touches(heading));
  const entries = carriedEntries(handoff).filter(
    ({ span, group }) => onHeading || touches(span) || (group && touches(group)),
  );
  const [first, second] = entries;
  if (!first) return [];
  const action = (title: string, edits: TextEdit[]): vscode.CodeAction =>
    Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), {
      edit: workspaceEdit(document, edits),
    });
  const target = SECTION_TITLES[handoff.language][first.target];
  return [
    action(
      second ? t("Keep these {0} entries", entries.length) : t("Keep under {0}", target),
      keepCarried(handoff, entries),
    ),
    action(second ? t("Drop these {0} entries", entries.length) : t("Drop this entry"), dropCarried(handoff, entries)),
  ];
}
