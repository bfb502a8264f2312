import { t } from "@vscode/l10n";
import { conflictsOf } from "../../../src/handoff/edits/conflicts";
import type { Handoff } from "../../../src/handoff/handoff";
import type { Conflict } from "../../../src/markdown/conflicts";
import type { Span } from "../../../src/platform/text";
import type { Editor } from "../editor-context";

export function conflictTouching(handoff: Handoff, { start, end }: Span): Conflict | undefined {
  return conflictsOf(handoff).conflicts.find((conflict) => conflict.start <= end && start <= conflict.end);
}

/** Takes the keyboard to the end of the user's own side, where typing can go on. */
export function goToConflict(editor: Editor, { start, mine }: Conflict): void {
  const offset = mine.start < mine.end ? mine.end : start;
  editor.focusView("source");
  editor.revealSpan({ start: offset, end: offset }, "focus");
}

/** Says how a merge went, and shows a conflict unless that would interrupt typing. */
export function reportMerge(editor: Editor): void {
  const { live, announce, revealSpan } = editor;
  const { handoff } = live.current();
  const [first] = conflictsOf(handoff).conflicts;
  if (!first) {
    announce(t("A change from outside was merged with your unsaved edits."));
    return;
  }
  announce(t("A change from outside conflicts with your unsaved edits. Both versions are kept: choose one."));
  if (live.view.hasFocus || document.activeElement?.closest(".step")) return;
  // The form that had the keyboard gives way to its conflict.
  const lostFocus = document.hasFocus() && document.activeElement === document.body;
  const step = handoff.steps.find(({ span }) => span.start <= live.cursor() && live.cursor() <= span.end);
  if (lostFocus) goToConflict(editor, (step && conflictTouching(handoff, step.span)) ?? first);
  else revealSpan({ start: first.start, end: first.start }, "glance");
}
