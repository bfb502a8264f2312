import { t } from "@vscode/l10n";
import { type QuickFix, quickFixes } from "../../../src/features/edit/quick-fixes";
import { describeQuickFix } from "../../../src/features/edit/wording";
import { describeFinding } from "../../../src/features/gate/wording";
import type { Analysis } from "../document/analysis";
import { nextProblem, problemAt } from "../document/problems";
import type { Editor } from "../editor-context";
import { host } from "../host";
import { waive } from "../log/item-actions";

/** Goes to where the next problem can be mended: the LOG for an unreferenced item, else the handoff. */
export function goToNextProblem(editor: Editor, direction: 1 | -1): void {
  const problem = nextProblem(editor.live.current(), editor.live.cursor(), direction);
  if (!problem) {
    editor.announce(t("No problems."));
    return;
  }
  const { start, end, findings } = problem;
  const item = findings.find(({ code }) => code === "unreferenced-id")?.ids[0];
  // A placeholder is selected, to be typed over. Anywhere else a selection would put good text at risk.
  const typedOver = /^\{\{[^{}]*\}\}$/.test(editor.live.view.state.sliceDoc(start, end));
  // A field that is absent or empty has no such text in the source, but has an input in the form.
  if (!typedOver && findings.some(({ code }) => code === "step-field-missing")) editor.focusView("steps");
  editor.revealSpan({ start, end: typedOver ? end : start }, item ? "glance" : "focus");
  if (item) editor.revealItem(item, "focus");
}

/** The fixes for the first finding at the cursor that has any. */
export async function offerFixes(editor: Editor): Promise<void> {
  const analysis = editor.live.current();
  const finding = problemAt(analysis, editor.live.cursor())?.findings[0];
  const fixes = fixesAtCursor(editor, analysis);
  if (!finding || fixes.length === 0) {
    editor.announce(t("There is no quick fix here."));
    return;
  }
  const labelOf = (fix: QuickFix): string => describeQuickFix(fix, analysis.handoff.language);
  const choices = fixes.map(labelOf).map((label) => ({ id: label, label }));
  const picked = await editor.ask({ title: describeFinding(finding), choices });
  // The text may have changed while the list was open, and edits are only good for the text that they were made for.
  const fix = fixesAtCursor(editor, editor.live.current()).find((candidate) => labelOf(candidate) === picked);
  if (fix?.kind === "waive") await waive(editor, [fix.id]);
  else if (fix?.kind === "refresh-log") host.post({ kind: "command", command: "refreshLog" });
  else if (fix) editor.live.edit(() => fix.edits);
}

function fixesAtCursor({ live }: Editor, analysis: Analysis): QuickFix[] {
  for (const finding of problemAt(analysis, live.cursor())?.findings ?? []) {
    const fixes = quickFixes(analysis.handoff, finding, analysis.context);
    if (fixes.length > 0) return fixes;
  }
  return [];
}
